// For a shader that is compiled anew for each set of features.
fn active_features() -> u32 {
    return FEATURES;
}
