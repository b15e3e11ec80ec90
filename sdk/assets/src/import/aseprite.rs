//! Aseprite's `.aseprite` and `.ase` files.
//!
//! The library reads them and blends their layers. Here it is told what it overlooks: hidden
//! groups, reference layers, a cel's own opacity and order, and the background's colour.

use crate::model::picture::{MAX_PIXELS, Picture};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use aseprite_loader::loader::{self, AsepriteFile, LayerSelection};

/// The most pixels in all the cels that are drawn, and the most frames times layers.
const MAX_CEL_PIXELS: usize = 16 * MAX_PIXELS;
const MAX_CELS: usize = 1 << 20;
/// The most steps in all of a file's animations, with their repeats.
const MAX_STEPS: usize = 1 << 16;

/// The flags of a layer, and of the header.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND: u32 = 2;

const DAMAGED: &str = "cannot read it as an Aseprite file: it is damaged or cut short";

/// Pictures of one size, each below the last.
pub struct Frames {
    pub picture: Picture,
    pub count: usize,
    /// None in a format that has no timing.
    pub tags: Option<Vec<Tag>>,
}

pub struct Tag {
    pub name: String,
    /// Each frame in turn, with its milliseconds.
    pub steps: Vec<(u16, u16)>,
    pub repeats: bool,
}

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

pub fn read(bytes: &[u8]) -> Result<Frames, String> {
    check(&parse_raw_file(bytes).map_err(|_| DAMAGED)?)?;
    let mut file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    let shown = shown_layers(&file)?;
    let (width, height) = (usize::from(file.size().0), usize::from(file.size().1));
    let count = file.frames.len();
    let mut pixels = vec![background(&file, &shown); width * height * count];
    let selection = LayerSelection::Mask(shown.clone());
    let mut budget = MAX_CEL_PIXELS;
    for (frame, target) in pixels.chunks_mut(width * height).enumerate() {
        file.frames[frame].cels.retain(|cel| shown[cel.layer_index]);
        prepare(&mut file, frame, &mut budget)?;
        file.render_frame(frame, target.as_flattened_mut(), &selection).map_err(|_| DAMAGED)?;
    }
    let picture = Picture { width, height: height * count, pixels, indexed: None };
    Ok(Frames { picture, count, tags: Some(tags(&file)?) })
}

/// The palette that a file was drawn with.
pub fn palette(bytes: &[u8]) -> Result<Vec<[u8; 3]>, String> {
    if bytes.starts_with(b"ASEF") {
        return Err("it is an Adobe swatch file: save it as .gpl, .hex or .pal".into());
    }
    let file = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
    let palette =
        create_palette(&file.header, &file.frames[..1]).map_err(|_| "it has no palette")?;
    let count = match file.header.color_count {
        0 => palette.colors.len(),
        count => count.into(),
    };
    Ok(palette
        .colors
        .iter()
        .take(count)
        .map(|color| [color.red, color.green, color.blue])
        .collect())
}

/// Refuses what is too big, what cannot be drawn, and what the library takes on trust.
fn check(RawFile { header, frames }: &RawFile) -> Result<(), String> {
    let width = header.width;
    let height = header.height;
    let count = frames.len();
    if usize::from(width) * usize::from(height) * count > MAX_PIXELS {
        return Err(format!(
            "it has {count} frames of {width} x {height}, and the limit is {MAX_PIXELS} pixels"
        ));
    }
    if header.pixel_width != header.pixel_height && header.pixel_width.min(header.pixel_height) > 0
    {
        return Err("its pixels are not square: change their ratio in Sprite > Properties".into());
    }
    let chunks = frames.iter().flat_map(|frame| &frame.chunks);
    let layers: Vec<&LayerChunk> = chunks
        .filter_map(|chunk| if let Chunk::Layer(layer) = chunk { Some(layer) } else { None })
        .collect();
    if layers.len() * count > MAX_CELS {
        return Err(format!("its layers times its frames come to over {MAX_CELS}"));
    }
    let is_plain =
        |layer: &&&LayerChunk| matches!(layer.layer_type, LayerType::Normal | LayerType::Group);
    if let Some(layer) = layers.iter().find(|layer| !is_plain(layer)) {
        return Err(format!(
            "layer {:?} is a tilemap: convert it to an ordinary layer",
            layer.name
        ));
    }
    let is_palette = |chunk: &Chunk| matches!(chunk, Chunk::Palette(_) | Chunk::Palette0004(_));
    if header.color_depth == ColorDepth::Indexed
        && frames[1..].iter().flat_map(|frame| &frame.chunks).any(is_palette)
    {
        return Err("its palette changes from frame to frame: change its colour mode to RGB".into());
    }
    let pixel_bytes = header.color_depth.pixel_size().ok_or(DAMAGED)?;
    let is_sound = frames.iter().flat_map(|frame| frame.cels()).all(|cel| {
        usize::from(cel.layer_index) < layers.len()
            && match &cel.content {
                CelContent::Image(image) if !image.compressed => {
                    image.data.len()
                        == usize::from(image.width) * usize::from(image.height) * pixel_bytes
                }
                _ => true,
            }
    });
    let is_whole = count == usize::from(header.frames) && width > 0 && height > 0;
    if is_sound && is_whole { Ok(()) } else { Err(DAMAGED.into()) }
}

/// Whether each layer is in what Aseprite exports.
fn shown_layers(file: &AsepriteFile) -> Result<Vec<bool>, String> {
    // Whether each of the groups that hold the next layer is shown.
    let mut groups = Vec::new();
    let is_shown = |layer: &LayerChunk| {
        groups.truncate(layer.child_level.into());
        let is_shown =
            layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE && groups.last() != Some(&false);
        groups.push(is_shown);
        let is_group = layer.layer_type == LayerType::Group;
        let is_blended = match layer.blend_mode {
            BlendMode::Unknown(_) => true,
            _ if !is_group || file.file.header.flags & GROUPS_BLEND == 0 => false,
            mode => !matches!(mode, BlendMode::Normal) || layer.opacity != u8::MAX,
        };
        if is_shown && is_blended {
            return Err(format!(
                "{:?} has an opacity or a blend mode that cannot be drawn here: flatten it",
                layer.name
            ));
        }
        Ok(is_shown && !is_group)
    };
    file.file.layers.iter().map(is_shown).collect()
}

/// On a background layer, the entry that is otherwise a hole is a colour like any other.
fn background(file: &AsepriteFile, shown: &[bool]) -> [u8; 4] {
    let mut layers = file.file.layers.iter().zip(shown);
    let has_background =
        layers.any(|(layer, &is_shown)| is_shown && layer.flags.bits() & BACKGROUND != 0);
    file.file.palette.as_ref().filter(|_| has_background).map_or([0; 4], |palette| {
        let color = palette.colors[usize::from(file.file.header.transparent_index)];
        [color.red, color.green, color.blue, u8::MAX]
    })
}

/// Puts a frame's cels in their order, gives each layer its cel's opacity, and tries each picture,
/// since a damaged one would panic while it is drawn.
fn prepare(file: &mut AsepriteFile, frame: usize, budget: &mut usize) -> Result<(), String> {
    let chunks = &file.file.frames[frame].cels;
    let chunk = |layer: usize| chunks[layer].as_ref().expect("each cel came from a chunk");
    file.frames[frame].cels.sort_by_key(|cel| {
        let raised = isize::from(chunk(cel.layer_index).z_index);
        (cel.layer_index as isize + raised, raised)
    });
    let has_opacity = file.file.header.flags & LAYERS_HAVE_OPACITY != 0;
    for cel in &file.frames[frame].cels {
        let layer = if has_opacity { file.file.layers[cel.layer_index].opacity } else { u8::MAX };
        let product = u32::from(layer) * u32::from(chunk(cel.layer_index).opacity);
        file.layers[cel.layer_index].opacity = ((product + 127) / 255) as u8;

        let area = usize::from(cel.size.0) * usize::from(cel.size.1);
        let too_big = || format!("its cels have over {MAX_CEL_PIXELS} pixels in all");
        *budget = budget.checked_sub(area).ok_or_else(too_big)?;
        file.load_image(cel.image_index, &mut vec![0; 4 * area]).map_err(|_| DAMAGED)?;
    }
    Ok(())
}

/// The file's tags or, if it has several frames and no tag, one called `all`.
fn tags(file: &AsepriteFile) -> Result<Vec<Tag>, String> {
    let last = (file.frames.len() - 1) as u16;
    let direction = AnimationDirection::Forward;
    let whole = [loader::Tag { name: "all".into(), range: 0..=last, direction, repeat: None }];
    let tags = if file.tags.is_empty() && last > 0 { &whole[..] } else { &file.tags };
    let mut budget = MAX_STEPS;
    let timed = |tag: &loader::Tag| {
        if *tag.range.end() > last {
            return Err(DAMAGED.into());
        }
        let frames: Vec<u16> = order(tag)?.take(budget + 1).collect();
        let too_long = || format!("with their repeats, its tags have over {MAX_STEPS} frames");
        budget = budget.checked_sub(frames.len()).ok_or_else(too_long)?;
        let step = |frame: u16| (frame, file.frames[usize::from(frame)].duration.max(1));
        let steps = frames.into_iter().map(step).collect();
        Ok(Tag { name: tag.name.clone(), steps, repeats: tag.repeat.is_none() })
    };
    tags.iter().map(timed).collect()
}

/// The frames of a tag as they play. Each way of a ping-pong counts as one repeat, and the frame at
/// which it turns shows once.
fn order(tag: &loader::Tag) -> Result<impl Iterator<Item = u16>, String> {
    let (is_reversed, bounces) = match tag.direction {
        AnimationDirection::Forward => (false, false),
        AnimationDirection::Reverse => (true, false),
        AnimationDirection::PingPong => (false, true),
        AnimationDirection::PingPongReverse => (true, true),
        AnimationDirection::Unknown(_) => return Err(DAMAGED.into()),
    };
    let (first, last) = (usize::from(*tag.range.start()), usize::from(*tag.range.end()));
    let span = last - first;
    let period = if bounces { (2 * span).max(1) } else { span + 1 };
    let steps = match tag.repeat.map(usize::from) {
        Some(times) if bounces && span > 0 => times * span + 1,
        times => times.unwrap_or(1) * period,
    };
    Ok((0..steps).map(move |step| {
        let phase = step % period;
        let along = if phase > span { period - phase } else { phase };
        (if is_reversed { last - along } else { first + along }) as u16
    }))
}
