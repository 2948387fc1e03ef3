//! Byte-level input and output, shared by all the formats.

mod gzip;
pub mod sink;
pub mod source;
