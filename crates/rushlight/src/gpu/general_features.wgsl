// For a shader that can also take any set of features. It defines `features_at_run_time`.
override IS_GENERAL = false;

fn active_features() -> u32 {
    return select(FEATURES, features_at_run_time(), IS_GENERAL);
}
