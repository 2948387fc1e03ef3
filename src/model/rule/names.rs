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

/// Further names, as LifeViewer, MCell and LifeWiki use them. A rule file of the same name comes first.
pub const ALIASES: &[(&str, &str)] = &[
    ("34-life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("assimilation", "B345/S4567"),
    ("bacteria", "B34/S456"),
    ("blinkers", "B345/S2"),
    ("bugs", "B3567/S15678"),
    ("castles", "B3678/S135678"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("corrosion-of-conformity", "B3/S124"),
    ("dotlife", "B3/S023"),
    ("drighlife", "B367/S23"),
    ("dryflock", "B37/S12"),
    ("eightflock", "B3/S128"),
    ("eightlife", "B3/S238"),
    ("electrified-maze", "B45/S12345"),
    ("flakes", "B3/S012345678"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gems", "B3457/S4568"),
    ("gems-minor", "B34578/S456"),
    ("geology", "B3578/S24678"),
    ("gnarl", "B1/S1"),
    ("grounded-life", "B35/S23"),
    ("h-trees", "B1/S012345678"),
    ("highflock", "B36/S12"),
    ("holstein", "B35678/S4678"),
    ("honeyflock", "B38/S128"),
    ("honeylife", "B38/S238"),
    ("iceballs", "B25678/S5678"),
    ("inverselife", "B012345678/S34678"),
    ("ironlife", "B36/S238"),
    ("land-rush", "B36/S234578"),
    ("live-free-or-die", "B2/S0"),
    ("lowdeath", "B368/S238"),
    ("lowlife", "B3/S13"),
    ("majority", "B45678/S5678"),
    ("maze-with-mice", "B37/S12345"),
    ("mazectric", "B3/S1234"),
    ("mazectric-with-mice", "B37/S1234"),
    ("move", "B368/S245"),
    ("pedestrian-flock", "B38/S12"),
    ("pedestrian-life", "B38/S23"),
    ("persian-rug", "B234/S"),
    ("plow-world", "B378/S012345678"),
    ("pseudo-life", "B357/S238"),
    ("pulsar-life", "B3/S238"),
    ("slow-blob", "B367/S125678"),
    ("snowlife", "B3/S1237"),
    ("stains", "B3678/S235678"),
    ("star-trek", "B3/S0248"),
    ("virus", "B36/S235"),
    ("vote", "B5678/S45678"),
    ("walled-cities", "B45678/S2345"),
    ("hexagonal-life", "B2/S34H"),
    ("highhexlife", "B25/S34H"),
    ("leaplife", "B2n3/S23-q"),
    ("best-friends", "B2ce3aiy/S12aei3r"),
    ("goat-flock", "B2in3/S123a"),
    ("glidelife", "B34ek5ak/S2-c34z"),
    ("klife", "B34n/S23"),
    ("movostill", "B2i3acijk6i/S23-a4"),
    ("olife", "B2in3/S2-in3"),
    ("qlife", "B3-q/S23"),
    ("salad", "B2i34c/S2-i3"),
    ("sansdomino", "B2-a/S014"),
    ("silverlife", "B367/S2-i34q"),
    ("tdrylife", "B37/S2-i34q"),
    ("teightlife", "B3/S2-i34q8"),
    ("thighlife", "B36/S2-i34q"),
    ("tpedestrianlife", "B38/S2-i34q"),
    ("turro", "B2-a3c/S12-i"),
    ("banners", "2367/3457/5"),
    ("belzhab", "23/23/8"),
    ("bloomerang", "234/34678/24"),
    ("bombers", "345/24/25"),
    ("brain-6", "6/246/3"),
    ("burst", "0235678/3468/9"),
    ("caterpillars", "124567/378/4"),
    ("chenille", "05678/24567/6"),
    ("circuit-genesis", "2345/1234/8"),
    ("cooties", "23/2/8"),
    ("faders", "2/2/25"),
    ("fireworks", "2/13/21"),
    ("flaming-starbows", "347/23/8"),
    ("frogs", "12/34/3"),
    ("frozen-spirals", "356/23/6"),
    ("glisserati", "035678/245678/7"),
    ("lava", "12345/45678/8"),
    ("lines", "012345/458/3"),
    ("meteor-guns", "01245678/3/8"),
    ("nova", "45678/2478/25"),
    ("orthogo", "3/2/4"),
    ("prairie-on-fire", "345/34/6"),
    ("rainzha", "2/23/8"),
    ("rake", "3467/2678/6"),
    ("sedimental", "45678/25678/4"),
    ("snake", "03467/25/6"),
    ("softfreeze", "13458/38/6"),
    ("spirals", "2/234/5"),
    ("sticks", "3456/2/6"),
    ("swirl", "23/34/8"),
    ("thrillgrill", "1234/34/48"),
    ("transers", "345/26/5"),
    ("wanderers", "345/34678/5"),
    ("worms", "3467/25/6"),
    ("xtasy", "1456/2356/16"),
    ("wolfram-22", "W22"),
    ("wolfram-30", "W30"),
    ("wolfram-110", "W110"),
    // This is B3o/S234-o6H.
    ("hexlife", "MAPARcQfgR+AP4AfyDuCPqAwQ"),
];

fn plain(name: &str) -> String {
    name.to_lowercase().replace('&', "and").replace([' ', '\t', '-', '_', '\''], "")
}

fn find(name: &str, among: &[(&str, &'static str)]) -> Option<&'static str> {
    let name = plain(name);
    let is_life =
        ["conway", "conwayslife", "conwaysgameoflife", "immigration"].contains(&name.as_str());
    let name = if is_life { "life" } else { &name };
    // Most rules are spelt out, and those need not be looked for.
    let mut among = among.iter().filter(|_| !name.contains('/'));
    among.find(|(known, _)| plain(known) == name).map(|(_, rule)| *rule)
}

/// The rule with that name, ignoring case, spaces and hyphens.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    find(name, NAMES).or_else(|| find(name, ALIASES))
}

pub fn is_alias(name: &str) -> bool {
    find(name, ALIASES).is_some()
}
