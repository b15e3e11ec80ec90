//! Rust's names for functions, as their authors would write them.

/// `name` without generic arguments and traits: `<a::B<T> as c::D>::e::{{closure}}` becomes
/// `a::B::e (closure)`. A name that is spelled so already, or is not Rust's, stays as it is.
pub(crate) fn as_written(name: &str) -> String {
    if !name.contains("::") {
        return name.into();
    }
    let mut path: Vec<String> = Vec::new();
    let mut is_closure = false;
    for segment in split_outside_brackets(name, "::") {
        let bracketed = segment.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        match bracketed {
            // The type's own path says more than that of the module with the `impl`.
            Some(inside) if inside.starts_with("impl ") => {
                let implementor = split_outside_brackets(&inside["impl ".len()..], " for ").pop();
                path = vec![without_generics(implementor.unwrap_or_default())];
            }
            Some(inside) if path.is_empty() => {
                path.push(without_generics(split_outside_brackets(inside, " as ")[0]));
            }
            Some(_) => {}
            None if segment.starts_with('{') => is_closure |= segment.contains("closure"),
            None => path.push(without_generics(segment)),
        }
    }
    path.join("::") + if is_closure { " (closure)" } else { "" }
}

/// Each character, with its offset and whether it is part of something in angle brackets.
fn characters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let mut depth = 0usize;
    text.char_indices().map(move |(offset, character)| {
        depth += usize::from(character == '<');
        let is_bracketed = depth > 0;
        let is_arrow = text[..offset].ends_with('-');
        depth = depth.saturating_sub(usize::from(character == '>' && !is_arrow));
        (offset, character, is_bracketed)
    })
}

fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (offset, _, is_bracketed) in characters(text) {
        if !is_bracketed && offset >= start && text[offset..].starts_with(separator) {
            parts.push(&text[start..offset]);
            start = offset + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

fn without_generics(text: &str) -> String {
    let outside = characters(text).filter(|&(_, _, is_bracketed)| !is_bracketed);
    outside.map(|(_, character, _)| character).collect()
}

#[cfg(test)]
mod tests {
    use super::as_written;

    #[test]
    fn names_lose_what_the_compiler_added() {
        for (name, written) in [
            ("game::draw", "game::draw"),
            ("game::draw::{{closure}}::{{closure}}", "game::draw (closure)"),
            ("game::draw::{closure#0}", "game::draw (closure)"),
            ("<game::Ship as core::ops::Add<i32>>::add", "game::Ship::add"),
            ("<core::fmt::Formatter>::pad", "core::fmt::Formatter::pad"),
            ("game::Pool<T,_>::spawn", "game::Pool::spawn"),
            ("sdk::draw::<impl sdk::Screen>::text", "sdk::Screen::text"),
            ("core::fmt::num::<impl core::fmt::Display for i32>::fmt", "i32::fmt"),
            ("core::ptr::drop_in_place::<fn() -> a::B<u8>>", "core::ptr::drop_in_place"),
            ("<[u8; 4] as game::Pack>::pack", "[u8; 4]::pack"),
            ("</script><b>award</b>", "</script><b>award</b>"),
        ] {
            assert_eq!(as_written(name), written);
            assert_eq!(as_written(written), written);
        }
    }
}
