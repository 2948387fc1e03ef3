//! Tells the lines of a pasted rule file from the commands after it. The format has no end marker.

/// The part of a rule file that a paste is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// The free text between `@RULE` and the first section.
    Heading,
    Table,
    Tree,
    Colours,
    /// Such as `@NAMES` or `@ICONS`.
    Other,
}

impl Section {
    pub fn begun_by(word: &str) -> Option<Self> {
        match word {
            "@RULE" => Some(Self::Heading),
            "@TABLE" => Some(Self::Table),
            "@TREE" => Some(Self::Tree),
            "@COLORS" => Some(Self::Colours),
            _ => word.starts_with('@').then_some(Self::Other),
        }
    }

    /// Whether `line` looks as if it belongs in this section.
    pub fn takes(self, line: &str) -> bool {
        const SETTINGS: [&str; 4] = ["n_states", "neighborhood", "neighbourhood", "symmetries"];
        const ICON_WORDS: [&str; 5] = ["XPM", "circles", "diamonds", "hexagons", "triangles"];
        let text = line.split('#').next().unwrap_or_default().trim();
        let words = Vec::from_iter(text.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
        let Some(&first) = words.first() else { return true };
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let numbers = words.iter().take_while(|word| is_number(word)).count();
        match self {
            Self::Heading => true,
            Self::Table => {
                // A cell, from two to eight neighbours, and its next state.
                let is_transition = [4, 6, 8, 10].contains(&words.len())
                    && (numbers > 0 || text.matches(',').count() >= words.len() - 1);
                let is_packed = numbers == 1 && words.len() == 1;
                let is_setting = SETTINGS.iter().any(|setting| first.starts_with(setting));
                is_transition || is_packed || is_setting || first == "var"
            }
            Self::Tree => numbers >= 3 || first.starts_with("num_"),
            Self::Colours => numbers >= 4,
            Self::Other => {
                let is_name = numbers == 1 && words.len() > 1;
                is_name || text.starts_with(['"', '/']) || ICON_WORDS.contains(&text)
            }
        }
    }
}
