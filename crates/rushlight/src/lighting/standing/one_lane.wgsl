// For what is written for a row of points, where that row is a single point.

const LANES = 1u;
const LANE_INDEX = 0.0;
alias Lanes = f32;
alias Flags = bool;
