//! Decompresses gzip, including multi-member files and the zero padding that some servers add.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use crate::base::control::Control;

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

pub struct Unpacker<'a, R> {
    /// `None` after the last member.
    member: Option<GzDecoder<BufReader<R>>>,
    control: &'a Control,
}

impl<'a, R: Read> Unpacker<'a, R> {
    pub fn new(input: R, control: &'a Control) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::new(input))), control }
    }

    fn next_member(&mut self) -> io::Result<()> {
        let Some(mut input) = self.member.take().map(GzDecoder::into_inner) else { return Ok(()) };
        loop {
            // Padding and empty members produce no output, so check for an interrupt here.
            self.control.check().map_err(io::Error::other)?;
            let bytes = input.fill_buf()?;
            if bytes.is_empty() {
                return Ok(());
            }
            let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
            if zeros == 0 {
                self.member = Some(GzDecoder::new(input));
                return Ok(());
            }
            input.consume(zeros);
        }
    }
}

impl<R: Read> Read for Unpacker<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            match member.read(buffer)? {
                0 if !buffer.is_empty() => self.next_member()?,
                count => return Ok(count),
            }
        }
        Ok(0)
    }
}
