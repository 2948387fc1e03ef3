//! The common names of rules.

/// Each name, spelt as tab completion offers it, and its rule.
pub const NAMES: &[(&str, &str)] = &[
    ("life", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("day-and-night", "B3678/S34678"),
    ("replicator", "B1357/S1357"),
    ("maze", "B3/S12345"),
    ("life-without-death", "B3/S012345678"),
    ("diamoeba", "B35678/S5678"),
    ("2x2", "B36/S125"),
    ("morley", "B368/S245"),
    ("drylife", "B37/S23"),
    ("longlife", "B345/S5"),
    ("serviettes", "B234/S"),
    ("antilife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("just-friends", "B2-a/S12"),
    ("brians-brain", "/2/3"),
    ("star-wars", "345/2/4"),
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("lifehistory", "B3/S23History"),
];

/// The rule with that name, ignoring case, spaces and hyphens.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let plain = |name: &str| {
        name.to_lowercase().replace('&', "and").replace([' ', '\t', '-', '_', '\''], "")
    };
    let name = plain(name);
    let is_life = ["conway", "conwayslife", "immigration"].contains(&name.as_str());
    let name = if is_life { "life" } else { &name };
    NAMES.iter().find(|(known, _)| plain(known) == name).map(|(_, rule)| *rule)
}
