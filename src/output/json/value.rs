//! JSON whose keys keep their order, and whose numbers are exact at any size.
//!
//! serde_json can do both, but only with features that change the JSON of every other crate in
//! the same program. So we use it here only to quote strings.

use std::fmt::{self, Display, Write};

use num_bigint::{BigInt, BigUint};

use crate::base::words::is_control;

pub enum Json {
    /// `null`, `true`, `false` or a number, as it is written.
    Literal(String),
    Text(String),
    List(Vec<Json>),
    Object(Object),
}

#[derive(Default)]
pub struct Object(pub Vec<(&'static str, Json)>);

/// An [`Object`], from `"key": value` pairs.
macro_rules! object {
    ($($key:literal: $value:expr),+ $(,)?) => {
        Object::default()$(.with($key, $value))+
    };
}
pub(super) use object;

impl Object {
    /// Sets `key`. A key that already exists keeps its position and takes the new value.
    pub fn with(mut self, key: &'static str, value: impl Into<Json>) -> Self {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((key, value.into())),
        }
        self
    }

    pub fn and(self, other: Self) -> Self {
        other.0.into_iter().fold(self, |all, (key, value)| all.with(key, value))
    }
}

impl Json {
    /// The member of an object, or the item of a list, with this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Object(Object(members)) => {
                members.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
            }
            Self::List(items) => items.get(name.parse::<usize>().ok()?),
            Self::Literal(_) | Self::Text(_) => None,
        }
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! convert {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Json {
            fn from(value: $type) -> Self {
                Self::$variant(value.to_string())
            }
        }
    )+};
}
convert!(Literal: bool, u32, u64, u128, usize, i64, f64, BigUint, &BigUint, &BigInt);
convert!(Text: &str, String, &String);

impl From<Object> for Json {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

impl<T: Into<Self>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Self::Literal("null".into()), Into::into)
    }
}

impl<T: Into<Self>> From<(T, T)> for Json {
    fn from((first, second): (T, T)) -> Self {
        Self::list([first, second])
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match self {
            Self::Literal(literal) => f.write_str(literal),
            Self::Text(text) => write_quoted(text, f),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_char(']')
            }
            Self::Object(Object(members)) => {
                f.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    write!(f, "{}\"{key}\":{value}", comma(index))?;
                }
                f.write_char('}')
            }
        }
    }
}

fn write_quoted(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let quoted = serde_json::to_string(text).map_err(|_| fmt::Error)?;
    // JSON lets some control characters through, and a terminal would act on them.
    quoted.chars().try_for_each(|character| match is_control(character) {
        true => write!(f, "\\u{:04x}", u32::from(character)),
        false => f.write_char(character),
    })
}
