//! `plot`: the future populations, on the screen, as a picture or as CSV.

use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use num_bigint::BigUint;

use super::error::Error;
use super::files::{Contents, POPULATIONS_HEADING};
use super::outcome::Outcome;
use super::{Handled, Session};
use crate::analysis::{Sample, Stepper};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::WriteError;
use crate::image::chart;
use crate::language::Destination;
use crate::model::world::World;

/// Image extensions that `plot` cannot write, and so refuses.
const OTHER_PICTURES: [&str; 9] =
    ["gif", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "pdf", "svgz"];

enum Target {
    Png,
    Svg,
    Csv,
    PackedCsv,
}

impl Target {
    fn of(path: &str) -> Result<Self, Error> {
        let lower = path.to_lowercase();
        let unpacked = lower.strip_suffix(".gz");
        let name = Path::new(unpacked.unwrap_or(&lower)).file_name().unwrap_or_default();
        let name = name.to_string_lossy();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match (extension, unpacked.is_some()) {
            ("png", false) => Ok(Self::Png),
            ("svg", false) => Ok(Self::Svg),
            ("png" | "svg", true) => Err(Error::NoSuchChart),
            _ if OTHER_PICTURES.contains(&extension) => Err(Error::NoSuchChart),
            (_, false) => Ok(Self::Csv),
            (_, true) => Ok(Self::PackedCsv),
        }
    }
}

impl Session {
    pub(super) fn plot(&mut self, generations: &BigUint, to: Option<Destination>) -> Handled {
        let world = self.world().unmarked(&self.control)?;
        let trend = |control: &Control| Stepper::new(control).trend(&world, generations);
        let Some(to) = to else { return Ok(Outcome::Trend(trend(&self.control)?).into()) };
        let target = Target::of(&to.path)?;
        let is_table = matches!(target, Target::Csv | Target::PackedCsv);
        if is_table && *generations > limits::PLOT_ROWS.into() {
            return Err(Error::TooManyRows);
        }
        let contents = if is_table { Contents::Populations } else { Contents::Picture };
        self.write_file(&to, contents, |file, control| match target {
            Target::Png => chart(&trend(control)?).write_png(file, control),
            Target::Svg => chart(&trend(control)?).write_svg(file),
            Target::Csv => write_csv(&world, generations, file, control),
            Target::PackedCsv => {
                let mut encoder = GzEncoder::new(file, flate2::Compression::default());
                write_csv(&world, generations, &mut encoder, control)?;
                Ok(encoder.try_finish()?)
            }
        })?;
        Ok(Outcome::TrendSaved { path: to.path, rows: generations + 1u8 }.into())
    }
}

fn write_csv(
    world: &World,
    generations: &BigUint,
    output: &mut dyn Write,
    control: &Control,
) -> Result<(), WriteError> {
    let mut output = BufWriter::new(output);
    writeln!(output, "{POPULATIONS_HEADING}")?;
    Stepper::new(control).each_population(world, generations, |sample| {
        let Sample { generation, white, black } = sample;
        let population = &white + &black;
        writeln!(output, "{generation},{white},{black},{population}").map_err(WriteError::Io)
    })?;
    Ok(output.flush()?)
}
