//! Bytes on their way from and to a file, whatever its format.

mod gzip;
pub mod sink;
pub mod source;
