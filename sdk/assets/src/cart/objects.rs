//! The objects of levels. Their type is known only once all of them have been read.

use super::context::Context;
use super::levels::Levels;
use crate::files::FileError;
use crate::model::Asset;
use crate::model::level::Level;
use crate::model::objects::{Kinds, Object};
use crate::source::{Named, Text};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Objects<'a> {
    file: Text<'a>,
    level: Option<Text<'a>>,
    layer: Option<Text<'a>>,
}

pub fn convert(
    context: &mut Context,
    levels: &mut Levels,
    entries: &Named<Objects>,
) -> Result<(), FileError> {
    let Some((first, _)) = entries.first() else { return Ok(()) };
    let mut kinds = Kinds::default();
    let mut lists = Vec::new();
    for (_, fields) in entries.iter() {
        let level = levels.read(context, &fields.file, fields.level.as_deref())?;
        let objects = fields.select(&level).map_err(|cause| fields.error(context, cause))?;
        fields.try_each(context, &objects, |object| kinds.add(object))?;
        lists.push(objects);
    }
    for ((_, fields), objects) in entries.iter().zip(&lists) {
        fields.try_each(context, objects, |object| kinds.check(object))?;
    }
    let kinds = context.add_unnamed(first, Asset::Kinds(kinds))?;
    for ((name, _), objects) in entries.iter().zip(lists) {
        context.add(name, Asset::Objects(kinds, objects))?;
    }
    Ok(())
}

impl Objects<'_> {
    fn select(&self, level: &Level) -> Result<Vec<Object>, String> {
        let layers = level.select(self.layer.as_deref())?;
        let mut lists = layers.iter().filter_map(|layer| layer.objects.as_ref()).peekable();
        lists.peek().ok_or("no layer of objects shows there")?;
        Ok(lists.flatten().cloned().collect())
    }

    fn try_each(
        &self,
        context: &Context,
        objects: &[Object],
        mut visit: impl FnMut(&Object) -> Result<(), String>,
    ) -> Result<(), FileError> {
        objects.iter().try_for_each(|object| {
            let (x, y) = object.corner;
            visit(object)
                .map_err(|cause| self.error(context, format!("the object at {x}, {y}: {cause}")))
        })
    }

    fn error(&self, context: &Context, cause: String) -> FileError {
        let place = self.layer.as_ref().unwrap_or(&self.file);
        context.source.error(place, format_args!("{}: {cause}", &*self.file))
    }
}
