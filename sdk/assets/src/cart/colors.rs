//! The start of the palette: the colours of a file, and then the named ones.

use super::context::Context;
use crate::files::FileError;
use crate::hex::Hex;
use crate::import;
use crate::model::Asset;
use crate::source::Named;

pub fn convert(
    context: &mut Context,
    file: Option<&str>,
    colors: &Named<Hex>,
) -> Result<(), FileError> {
    if let Some(file) = file {
        let room = context.palette.free();
        for color in import::palette::read(&context.input(file)?, room)? {
            context.palette.push(color).map_err(context.blame(file))?;
        }
    }
    let from_file = context.palette.entries().len();
    for (name, color) in colors.iter() {
        let entry = context.palette.name(name, *color, from_file).map_err(context.blame(name))?;
        context.add(name, Asset::Color(entry))?;
    }
    Ok(())
}
