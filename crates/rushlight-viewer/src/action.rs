//! All that a menu, a button or a key can ask for.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Pos2, Ui};
use rushlight::DebugView;

use crate::chrome::DEBUG_VIEWS;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Save,
    Export,
    Quit,
    Undo,
    Redo,
    Duplicate,
    Delete,
    FollowPointer,
    /// A light at the pointer.
    AddLight,
    /// A table of the scene, at a place in the window or else in the middle of the view.
    Add {
        key: String,
        shape: Option<&'static str>,
        at: Option<Pos2>,
    },
    PlayOrPause,
    Rewind,
    ResetView,
    KeepView,
    ToggleHandles,
    Debug(Option<DebugView>),
    TogglePassTimes,
    ResetDevice,
}

const CONTROL: Modifiers = Modifiers::COMMAND;
const CONTROL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Those with Shift come first, since egui lets a shortcut without it match too.
const SHORTCUTS: [(Action, Modifiers, Key); 18] = [
    (Action::Redo, CONTROL_SHIFT, Key::Z),
    (Action::ResetDevice, CONTROL_SHIFT, Key::R),
    (Action::Redo, CONTROL, Key::Y),
    (Action::Undo, CONTROL, Key::Z),
    (Action::Save, CONTROL, Key::S),
    (Action::Export, CONTROL, Key::E),
    (Action::Quit, CONTROL, Key::Q),
    (Action::Duplicate, CONTROL, Key::D),
    (Action::Delete, Modifiers::NONE, Key::Delete),
    (Action::Delete, Modifiers::NONE, Key::Backspace),
    (Action::FollowPointer, Modifiers::NONE, Key::P),
    (Action::AddLight, Modifiers::NONE, Key::L),
    (Action::PlayOrPause, Modifiers::NONE, Key::Space),
    (Action::Rewind, Modifiers::NONE, Key::Home),
    (Action::ResetView, Modifiers::NONE, Key::F),
    (Action::ToggleHandles, Modifiers::NONE, Key::H),
    (Action::TogglePassTimes, Modifiers::NONE, Key::T),
    (Action::Debug(None), Modifiers::NONE, Key::Num0),
];

fn shortcuts() -> impl Iterator<Item = (Action, Modifiers, Key)> {
    let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];
    let views = DEBUG_VIEWS.into_iter().zip(digits);
    let views = views.map(|((view, ..), key)| (Action::Debug(Some(view)), Modifiers::NONE, key));
    SHORTCUTS.into_iter().chain(views)
}

impl Action {
    /// The actions whose keys were pressed. A field that is being typed in keeps its keys.
    pub fn typed(egui: &Context) -> Vec<Self> {
        let is_typing = egui.egui_wants_keyboard_input();
        let pressed = shortcuts().filter(|(action, modifiers, key)| {
            (!is_typing || matches!(action, Self::Save | Self::Quit))
                && egui.input_mut(|input| input.consume_key(*modifiers, *key))
        });
        pressed.map(|(action, ..)| action).collect()
    }

    /// Shows it in a menu, and adds it to `asked` if it is clicked.
    pub fn offer(self, ui: &mut Ui, label: &str, is_enabled: bool, asked: &mut Vec<Self>) {
        let keys = shortcuts().find(|(action, ..)| *action == self);
        let keys = keys.map(|(_, modifiers, key)| KeyboardShortcut::new(modifiers, key));
        let keys = keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
        if ui.add_enabled(is_enabled, Button::new(label).shortcut_text(keys)).clicked() {
            asked.push(self);
        }
    }
}
