//! Pixels: reading a sprite, laying one on another, and writing a PNG.

use std::{fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, ensure};
use png::{ColorType, Compression, Decoder, Encoder, Filter, Transformations};

pub type Rgb = [u8; 3];

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    /// Row by row. What is not fully opaque counts as empty.
    pixels: Vec<Option<Rgb>>,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut decoder = Decoder::new(BufReader::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        let info = reader.next_frame(&mut bytes)?;
        ensure!(info.color_type == ColorType::Rgba, "{} is not in colour", path.display());
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, alpha]| (alpha == u8::MAX).then_some([r, g, b]));
        Ok(Self { width: info.width as usize, pixels: pixels.collect() })
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn get(&self, x: usize, y: usize) -> Option<Rgb> {
        *self.pixels.get(y * self.width + x).filter(|_| x < self.width)?
    }

    fn painted(width: usize, height: usize, paint: impl Fn(usize, usize) -> Option<Rgb>) -> Self {
        Self { width, pixels: (0..width * height).map(|at| paint(at % width, at / width)).collect() }
    }

    pub fn part(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self::painted(width, height, |x, y| self.get(left + x, top + y))
    }

    pub fn scaled(&self, zoom: usize) -> Self {
        Self::painted(self.width * zoom, self.height() * zoom, |x, y| self.get(x / zoom, y / zoom))
    }

    pub fn flipped(&self) -> Self {
        Self::painted(self.width, self.height(), |x, y| self.get(self.width - 1 - x, y))
    }

    pub fn recolored(&self, change: impl Fn(Rgb) -> Rgb) -> Self {
        Self::painted(self.width, self.height(), |x, y| self.get(x, y).map(&change))
    }

    /// Lays a picture on this one, centred on `middle` and standing on `bottom`. What overhangs is cut off.
    pub fn stand(&mut self, other: &Self, middle: usize, bottom: usize) {
        for (at, &pixel) in other.pixels.iter().enumerate().filter(|(_, pixel)| pixel.is_some()) {
            let x = (middle + at % other.width).checked_sub(other.width / 2).filter(|&x| x < self.width);
            let y = (bottom + at / other.width).checked_sub(other.height());
            if let Some(under) = x.zip(y).and_then(|(x, y)| self.pixels.get_mut(y * self.width + x)) {
                *under = pixel;
            }
        }
    }

    /// With each pixel as a square of `zoom`.
    pub fn png(&self, zoom: usize) -> Result<Vec<u8>> {
        let row = |row: &[Option<Rgb>]| {
            row.iter().flat_map(|pixel| pixel.unwrap_or_default().repeat(zoom)).collect::<Vec<_>>().repeat(zoom)
        };
        let rows: Vec<Vec<u8>> = self.pixels.chunks(self.width).map(row).collect();
        let mut png = vec![];
        let mut encoder = Encoder::new(&mut png, (self.width * zoom).try_into()?, (self.height() * zoom).try_into()?);
        encoder.set_color(ColorType::Rgb);
        encoder.set_compression(Compression::Fast);
        // Most rows repeat the one above.
        encoder.set_filter(Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rows.concat())?;
        writer.finish()?;
        Ok(png)
    }
}
