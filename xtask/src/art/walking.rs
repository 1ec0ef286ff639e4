//! Gives a sketched figure legs and an arm, and makes it walk to the right.

use super::paint::{Ramp, SKIN, STONE, WOOD, sketch_on};
use crate::canvas::Canvas;

pub const FRAMES: i32 = 6;
/// In each frame, how far ahead a foot is in thirds of a stride, and how far it is lifted.
const STEPS: [[i32; 2]; FRAMES as usize] = [[3, 0], [1, 0], [-1, 0], [-3, 0], [-2, 2], [1, 1]];

pub struct Figure {
    /// The size of a frame. The feet are at the middle of its bottom edge.
    pub size: [i32; 2],
    /// All above the legs, in the palette's letters and with no outline.
    pub body: &'static str,
    /// The colours `w` to `z`, which the sleeve has too.
    pub coat: Ramp,
    pub legs: i32,
    /// How far the swinging arm's shoulder is above the legs.
    pub shoulder: i32,
}

impl Figure {
    /// A sheet of the whole cycle.
    pub fn walk(&self) -> Canvas {
        Canvas::strip(FRAMES, |frame| self.pose(frame))
    }

    pub fn pose(&self, frame: i32) -> Canvas {
        let [width, height] = self.size;
        let mut pose = Canvas::blank(width, height);
        let [near, far] = [0, FRAMES / 2].map(|lag| STEPS[((frame + lag) % FRAMES) as usize]);
        // The body dips while both feet are down.
        let hip = height - 1 - self.legs + i32::from(near[0].abs() == 3);
        self.leg(&mut pose, [width / 2 - 1, hip], far, 0);
        self.leg(&mut pose, [width / 2 - 2, hip], near, 1);
        pose.stamp([0, 0], &sketch_on([width, hip], self.body, self.coat));

        let [x, y] = [width / 2 - 3, hip - self.shoulder];
        let hand = [x - near[0] * self.shoulder / 8, y + self.shoulder * 3 / 5];
        for (shift, step) in [(-1, 0), (0, 2), (1, 1)] {
            pose.line(&[[x + shift, y], [hand[0] + shift, hand[1] - 1]], self.coat.at(step));
        }
        pose.paint([hand[0], hand[1], 2, 2], |_, y| SKIN.at(1 - y));
        pose.outlined(STONE.at(0))
    }

    fn leg(&self, pose: &mut Canvas, [x, y]: [i32; 2], [ahead, lift]: [i32; 2], tone: i32) {
        let foot = [x + ahead * (self.legs + 2) / 7, self.size[1] - 2 - lift];
        let knee = [(x + foot[0]) / 2 + lift.min(1), (y + foot[1]) / 2];
        for shift in [0, 1] {
            let points = [[x, y - 1], knee, foot].map(|[x, y]| [x + shift, y]);
            pose.line(&points, STONE.at(1 + tone + shift));
        }
        let boot = 1 + self.legs / 3;
        pose.fill([foot[0], foot[1] + 1 - boot, 2, boot], WOOD.at(1 + tone));
        pose.fill([foot[0], foot[1], 3, 1], WOOD.at(1 + tone));
    }
}
