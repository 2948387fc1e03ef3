//! The names of Life's well-known objects, from `patterns/objects.tsv`.

use std::sync::LazyLock;

use crate::model::rule::Rule;

pub struct Object {
    /// The name as displayed.
    pub name: &'static str,
    /// The name as typed in a command.
    pub word: String,
    /// An apgcode or an RLE.
    pub cells: &'static str,
    pub description: &'static str,
}

pub static OBJECTS: LazyLock<Vec<Object>> = LazyLock::new(|| {
    let lines = include_str!("../../../patterns/objects.tsv").lines();
    lines.filter(|line| !line.starts_with('#')).filter_map(object).collect()
});

fn object(line: &'static str) -> Option<Object> {
    let (name, rest) = line.split_once('\t')?;
    let (cells, description) = rest.split_once('\t')?;
    let word = name.to_lowercase().replace(['\'', '$'], "").replace([' ', '/'], "-");
    Some(Object { name, word, cells, description })
}

pub fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let object = OBJECTS.iter().find(|object| object.cells == apgcode);
    object.filter(|_| rule.is_life()).map(|object| object.name)
}
