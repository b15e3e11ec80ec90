//! A TIFF's strips or tiles, and the two compressions that the library cannot be left to undo: its
//! Zstandard needs a C compiler, and its LZW fails on tiles that reach past the picture's edge.

use super::raster::Number;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use tiff::decoder::{ChunkType, Decoder};
use tiff::encoder::TiffEncoder;
use tiff::tags::{ByteOrder, CompressionMethod, Predictor, Tag};
use tiff::{TiffError, TiffResult};

/// Room for what the tiles of a small picture hold past its edge.
const PADDING_BYTES: usize = 16 << 20;

/// The tags for where the strips or tiles start, and for their lengths.
fn chunk_tags(tiff: &Decoder<impl Read + Seek>) -> [Tag; 2] {
    match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
}

/// The start and length of each strip or tile.
pub fn places(tiff: &mut Decoder<impl Read + Seek>) -> TiffResult<Vec<(u64, u64)>> {
    let [starts, lengths] = chunk_tags(tiff).map(|tag| tiff.get_tag_u64_vec(tag));
    Ok(starts?.into_iter().zip(lengths?).collect())
}

/// The same picture of `length` bytes as a TIFF with no compression, if it has one of those two.
pub fn unpacked(
    tiff: &mut Decoder<impl Read + Seek>,
    number: Number,
    length: usize,
) -> TiffResult<Option<Vec<u8>>> {
    let compression = tiff.find_tag_unsigned(Tag::Compression)?;
    let unpack = match compression.map(CompressionMethod::from_u16_exhaustive) {
        Some(CompressionMethod::LZW) => unpack_lzw,
        Some(CompressionMethod::ZSTD) => unpack_zstd,
        _ => return Ok(None),
    };
    // The predictor for floats has a byte order of its own.
    let is_swapped = tiff.byte_order() != ByteOrder::native()
        && tiff.find_tag_unsigned(Tag::Predictor)? != Some(Predictor::FloatingPoint.to_u16());
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?;
    let mut directory = encoder.image_directory()?;
    let mut room = length + length / 2 + PADDING_BYTES;
    let mut starts = Vec::new();
    let mut lengths = Vec::new();
    for (index, (start, length)) in (0..).zip(places(tiff)?) {
        let columns = tiff.chunk_dimensions().0 as usize;
        let rows = tiff.chunk_data_dimensions(index).1 as usize;
        let channels = match tiff.find_tag_unsigned(Tag::PlanarConfiguration)? {
            Some(2_u16) => 1,
            _ => tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1),
        };
        let size = columns.saturating_mul(rows).saturating_mul(channels * number.bytes());
        room = room.checked_sub(size).ok_or(TiffError::LimitsExceeded)?;
        tiff.inner().seek(SeekFrom::Start(start))?;
        let mut packed = Vec::new();
        tiff.inner().take(length.min(2 * size as u64 + 1024)).read_to_end(&mut packed)?;
        let mut chunk = vec![0; size];
        unpack(&packed, &mut chunk)?;
        if is_swapped {
            chunk.chunks_mut(number.bytes()).for_each(<[u8]>::reverse);
        }
        starts.push(directory.write_data(&chunk[..])? as u32);
        lengths.push(size as u32);
    }
    let [starts_tag, lengths_tag] = chunk_tags(tiff);
    directory.write_tag(starts_tag, &starts[..])?;
    directory.write_tag(lengths_tag, &lengths[..])?;
    for tag in
        [Tag::ImageWidth, Tag::ImageLength, Tag::RowsPerStrip, Tag::TileWidth, Tag::TileLength]
    {
        if let Some(value) = tiff.find_tag_unsigned::<u32>(tag)? {
            directory.write_tag(tag, value)?;
        }
    }
    for tag in [
        Tag::BitsPerSample,
        Tag::SampleFormat,
        Tag::SamplesPerPixel,
        Tag::ExtraSamples,
        Tag::PhotometricInterpretation,
        Tag::PlanarConfiguration,
        Tag::Predictor,
    ] {
        match tiff.find_tag_unsigned_vec::<u16>(tag)?.as_deref() {
            Some(&[value]) => directory.write_tag(tag, value)?,
            Some(values) => directory.write_tag(tag, values)?,
            None => {}
        }
    }
    directory.finish()?;
    Ok(Some(file.into_inner()))
}

fn unpack_zstd(packed: &[u8], chunk: &mut [u8]) -> io::Result<()> {
    ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?.read_exact(chunk)
}

fn unpack_lzw(mut packed: &[u8], mut chunk: &mut [u8]) -> io::Result<()> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    while !chunk.is_empty() {
        let step = decoder.decode_bytes(packed, chunk);
        packed = &packed[step.consumed_in..];
        chunk = &mut chunk[step.consumed_out..];
        if step.consumed_in + step.consumed_out == 0 {
            step.status.map_err(io::Error::other)?;
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}
