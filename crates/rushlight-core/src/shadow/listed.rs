//! Tells the occluders that a game lists again in every frame from those that move.

use super::OccluderSet;
use crate::Occluder;

/// Occluders that have come to rest are looked for once in this many updates.
const INTERVAL: u64 = 16;
/// Settling sorts all the still ones again. So one that keeps starting and stopping has to rest
/// eight times as long each time, up to this.
const LONGEST_REST: u32 = 1 << 20;

/// The last list of occluders as two sets.
#[derive(Default)]
pub struct ListedOccluders {
    /// The settled ones, which have stood still for a while, and the loose ones.
    pub sets: [OccluderSet; 2],
    last: Vec<Occluder>,
    states: Vec<State>,
    updates: u64,
}

#[derive(Clone, Copy)]
struct State {
    /// The update from which it may settle, unless it has.
    due: Option<u64>,
    rest: u32,
}

impl ListedOccluders {
    /// Takes a [valid](crate::Frame::validate) frame's list. An occluder that is as it was, at the
    /// same place in the list, costs one comparison.
    pub fn update(&mut self, list: &[Occluder]) {
        self.updates += 1;
        // Whether the settled and the loose ones have changed.
        let (now, mut changed) = (self.updates, [false; 2]);
        for state in self.states.drain(list.len().min(self.states.len())..) {
            changed[usize::from(state.due.is_some())] = true;
        }
        self.last.truncate(list.len());
        for (index, (last, new)) in self.last.iter_mut().zip(list).enumerate() {
            if last != new {
                last.clone_from(new);
                let state = &mut self.states[index];
                if state.due.is_none() {
                    (changed[0], state.rest) = (true, (8 * state.rest).min(LONGEST_REST));
                }
                (changed[1], state.due) = (true, Some(now + u64::from(state.rest)));
            }
        }
        // Most of a level's first list will never move.
        let due = (!self.last.is_empty()).then_some(now + INTERVAL);
        changed[usize::from(due.is_some())] |= list.len() > self.last.len();
        self.last.extend_from_slice(&list[self.last.len()..]);
        self.states.resize(list.len(), State { due, rest: INTERVAL as u32 });
        if now % INTERVAL == 0 {
            for state in self.states.iter_mut().filter(|it| it.due.is_some_and(|due| due <= now)) {
                (state.due, changed) = (None, [true; 2]);
            }
        }
        for (set, is_loose) in self.sets.iter_mut().zip([false, true]) {
            if changed[usize::from(is_loose)] {
                let all = self.last.iter().zip(&self.states);
                let members = all.filter(|(_, state)| state.due.is_some() == is_loose);
                *set = OccluderSet::of_valid(members.map(|(it, _)| it.clone()).collect());
            }
        }
    }
}

#[test]
fn one_that_moves_leaves_the_others_alone_and_joins_them_when_it_stops() {
    let mut list: Vec<_> = (0..9_u8).map(|x| Occluder::rect(x.into(), 0.0, 1.0, 1.0)).collect();
    let mut listed = ListedOccluders::default();
    let mut sets = Vec::new();
    for step in 0..400_u16 {
        list[4] = Occluder::rect(0.0, step.min(100).into(), 1.0, 1.0);
        listed.update(&list);
        let [settled, loose] = listed.sets.each_ref().map(OccluderSet::occluders);
        assert_eq!(settled.len() + loose.len(), list.len());
        assert!(list.iter().all(|it| settled.contains(it) || loose.contains(it)));
        sets.push((listed.sets[0].number(), loose.len()));
    }
    sets.dedup();
    assert_eq!(sets.iter().map(|set| set.1).collect::<Vec<_>>(), [0, 1, 0]);
}
