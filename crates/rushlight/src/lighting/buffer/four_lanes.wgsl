// For what is written for a row of points, where that row has four.

const LANES = 4u;
const LANE_INDEX = vec4(0.0, 1.0, 2.0, 3.0);
// A number and a bool for each point.
alias Lanes = vec4f;
alias Flags = vec4<bool>;
