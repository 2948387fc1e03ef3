//! Reads an assignment file, and checks all of it before anything runs.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use lifesh::{Exercise, ExerciseError, Options};
use serde::Deserialize;
use toml::Spanned;

use super::error::Error;

const PLACEHOLDERS: [&str; 5] = ["world", "generations", "width", "height", "contents"];
const LONGEST_SECONDS: f64 = 3600.0;
const MOST_GENERATIONS: u64 = 1_000_000;

type Text = Spanned<String>;

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    build: Option<Text>,
    run: Text,
    stdin: Option<Text>,
    step: Option<Text>,
    quit: Option<Text>,
    world_name: Option<Text>,
    output: Option<Text>,
    seconds: Option<Spanned<f64>>,
    build_seconds: Option<Spanned<f64>>,
    megabytes: Option<Spanned<u32>>,
    #[serde(default)]
    tools: Vec<Text>,
    border: Option<Text>,
    rule: Option<Text>,
    #[serde(default)]
    test: Vec<WrittenTest>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTest {
    name: Text,
    world: Text,
    generations: Spanned<u64>,
    points: Option<Spanned<f64>>,
    #[serde(default)]
    hidden: bool,
    border: Option<Text>,
    rule: Option<Text>,
}

pub struct Assignment {
    pub build: Option<String>,
    pub build_time: Duration,
    pub time: Duration,
    pub memory: u64,
    /// The file that holds the answer, if it is not printed.
    pub output: Option<PathBuf>,
    /// Further folders that the programs may read.
    pub tools: Vec<PathBuf>,
    pub tests: Vec<Test>,
}

/// A test, with every placeholder filled in.
pub struct Test {
    pub name: String,
    pub points: f64,
    pub is_hidden: bool,
    pub generations: u64,
    pub exercise: Exercise,
    pub world_path: PathBuf,
    /// The name and the bytes of the copy that the program gets.
    pub world_name: PathBuf,
    pub world: Vec<u8>,
    pub command: String,
    pub first: String,
    pub step: String,
    pub quit: String,
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    options: &'a Options,
}

impl Assignment {
    pub fn read(path: &Path, options: &Options) -> Result<Self, Error> {
        let text = std::fs::read_to_string(path).map_err(|error| Error::file(path, error))?;
        let reader = Reader { path, text: &text, options };
        let written: Written = toml::from_str(&text)
            .map_err(|error| reader.error(error.span().unwrap_or_default(), error.message()))?;
        if written.test.is_empty() {
            return Err(reader.error(
                text.len()..text.len(),
                "there are no tests; add a `[[test]]` with a name, a world and generations",
            ));
        }
        if written.run.get_ref().trim().is_empty() {
            return Err(reader.error(
                written.run.span(),
                "`run` must be the command that starts a student's program",
            ));
        }
        for template in [&written.stdin, &written.step, &written.quit]
            .into_iter()
            .flatten()
            .chain([&written.run])
        {
            reader.check_placeholders(template)?;
        }
        if let Some(build) = written.build.as_ref().filter(|build| {
            PLACEHOLDERS.iter().any(|name| build.get_ref().contains(&format!("{{{name}}}")))
        }) {
            return Err(reader.error(
                build.span(),
                "`build` runs once for all the tests, so it cannot have a placeholder",
            ));
        }
        let mut tests: Vec<Test> = Vec::new();
        for test in &written.test {
            if tests.iter().any(|earlier| earlier.name == *test.name.get_ref()) {
                return Err(reader.error(test.name.span(), "another test has this name"));
            }
            tests.push(reader.test(test, &written)?);
        }
        if let Some(megabytes) =
            written.megabytes.as_ref().filter(|megabytes| *megabytes.get_ref() < 16)
        {
            return Err(reader.error(megabytes.span(), "expected at least 16 megabytes"));
        }
        Ok(Self {
            build: written.build.map(Spanned::into_inner).filter(|build| !build.trim().is_empty()),
            build_time: reader.time(written.build_seconds.as_ref(), 30)?,
            time: reader.time(written.seconds.as_ref(), 5)?,
            memory: u64::from(written.megabytes.map_or(1024, Spanned::into_inner)) << 20,
            output: written.output.as_ref().map(|name| reader.inner_path(name)).transpose()?,
            tools: written
                .tools
                .iter()
                .map(|tool| reader.existing(tool))
                .collect::<Result<_, _>>()?,
            tests,
        })
    }
}

impl Reader<'_> {
    fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        let before = self.text.get(..span.start).unwrap_or_default();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Error::Assignment {
            path: self.path.into(),
            line: before.matches('\n').count() + 1,
            column,
            message: message.into(),
        }
    }

    fn time(&self, seconds: Option<&Spanned<f64>>, usual: u64) -> Result<Duration, Error> {
        match seconds {
            None => Ok(Duration::from_secs(usual)),
            Some(seconds) if (0.01..=LONGEST_SECONDS).contains(seconds.get_ref()) => {
                Ok(Duration::from_secs_f64(*seconds.get_ref()))
            }
            Some(seconds) => Err(self
                .error(seconds.span(), format!("expected from 0.01 to {LONGEST_SECONDS} seconds"))),
        }
    }

    /// One word in braces must be a placeholder, unless it is `${NAME}` or awk's `{print}`.
    fn check_placeholders(&self, template: &Text) -> Result<(), Error> {
        let text = template.get_ref();
        for (at, _) in text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with('$')) {
            let Some((word, _)) = text[at + 1..].split_once('}') else { continue };
            let is_word = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_word && !PLACEHOLDERS.contains(&word) && word != "print" {
                let known = PLACEHOLDERS.map(|name| format!("{{{name}}}")).join(", ");
                return Err(self.error(
                    template.span(),
                    format!("there is no placeholder `{{{word}}}`; they are {known}"),
                ));
            }
        }
        Ok(())
    }

    /// A path that stays inside the program's folder.
    fn inner_path(&self, name: &Text) -> Result<PathBuf, Error> {
        let path = PathBuf::from_iter(
            Path::new(name.get_ref()).components().filter(|part| *part != Component::CurDir),
        );
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        if is_inside && path.file_name().is_some() {
            Ok(path)
        } else {
            Err(self.error(name.span(), "expected the name of a file in the program's own folder"))
        }
    }

    /// A path from the assignment's folder, or from `~`.
    fn existing(&self, name: &Text) -> Result<PathBuf, Error> {
        let in_home = name
            .get_ref()
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        let path = in_home.unwrap_or_else(|| self.path.with_file_name(name.get_ref()));
        path.canonicalize()
            .map_err(|error| self.error(name.span(), Error::file(&path, error).to_string()))
    }

    fn test(&self, test: &WrittenTest, all: &Written) -> Result<Test, Error> {
        let generations = *test.generations.get_ref();
        if generations > MOST_GENERATIONS {
            return Err(self.error(
                test.generations.span(),
                format!("expected up to {MOST_GENERATIONS} generations"),
            ));
        }
        if let Some(points) =
            test.points.as_ref().filter(|points| !(0.0..=1e6).contains(points.get_ref()))
        {
            return Err(self.error(points.span(), "expected from 0 to 1000000 points"));
        }
        let world_path = self.existing(&test.world)?;
        let world = std::fs::read(&world_path).map_err(|error| {
            self.error(test.world.span(), Error::file(&world_path, error).to_string())
        })?;
        let [rule, border] = [(&test.rule, &all.rule), (&test.border, &all.border)]
            .map(|(own, shared)| own.as_ref().or(shared.as_ref()));
        let value = |text: Option<&'_ Text>| text.map(|text| text.get_ref().clone());
        let exercise = Exercise::new(
            &world_path.to_string_lossy(),
            value(rule).as_deref(),
            value(border).as_deref(),
            generations,
            self.options,
        );
        let exercise = exercise.map_err(|error| {
            let blamed = match error {
                ExerciseError::Rule(_) => rule,
                ExerciseError::Border(_) => border,
                _ => None,
            };
            self.error(blamed.unwrap_or(&test.world).span(), error.to_string())
        })?;

        // A neutral name keeps a hidden world's own name from the program.
        let extension =
            world_path.extension().map(|extension| format!(".{}", extension.to_string_lossy()));
        let usual_name = || Ok(format!("world{}", extension.unwrap_or_default()).into());
        let world_name: PathBuf =
            all.world_name.as_ref().map_or_else(usual_name, |name| self.inner_path(name))?;
        let values = [
            world_name.to_string_lossy().into_owned(),
            generations.to_string(),
            exercise.width().to_string(),
            exercise.height().to_string(),
            String::from_utf8_lossy(&world).into_owned(),
        ];
        let typed = |template: &Option<Text>| {
            template.as_ref().map(|text| filled(text.get_ref(), &values)).unwrap_or_default()
        };
        let quoted =
            values.each_ref().map(|value| shlex::try_quote(value).unwrap_or_default().into_owned());
        Ok(Test {
            name: test.name.get_ref().clone(),
            points: test.points.as_ref().map_or(1.0, |points| *points.get_ref()),
            is_hidden: test.hidden,
            command: filled(all.run.get_ref(), &quoted),
            first: typed(&all.stdin),
            step: typed(&all.step),
            quit: typed(&all.quit),
            generations,
            exercise,
            world_path,
            world_name,
            world,
        })
    }
}

/// Fills in the placeholders in one pass, so that a value is never taken for another placeholder.
fn filled(template: &str, values: &[String; PLACEHOLDERS.len()]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let value = piece.split_once('}').and_then(|(name, rest)| {
            Some((&values[PLACEHOLDERS.iter().position(|known| *known == name)?], rest))
        });
        text +=
            &value.map_or_else(|| format!("{{{piece}"), |(value, rest)| format!("{value}{rest}"));
    }
    text
}
