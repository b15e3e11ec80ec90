//! Finding which cell each pixel of a picture shows.

use super::Terrain;
use super::terrains::SKY;
use crate::run_pictures;
use axel8_machine::{Cartridge, Machine};
use axel8_sdk::spec::memory::FRAMEBUFFER;
use std::path::Path;
use std::sync::Arc;

/// A cell's `x` and `y`.
pub type Cell = [u8; 2];
/// The cell that each pixel shows, row by row, or nothing for the sky.
pub type View = Vec<Option<Cell>>;

/// Runs a cartridge over one terrain painted three ways: by `x`, by `y`, and plain.
///
/// The cartridge must draw the world in its data, without fog, the same in every picture.
#[derive(Debug)]
pub struct Survey {
    cartridges: [Arc<Cartridge>; 3],
}

impl Survey {
    /// A survey of `terrain`.
    pub fn new(cartridge: &Path, terrain: &Terrain) -> Self {
        let worlds =
            [terrain.painted(|x, _| x), terrain.painted(|_, y| y), terrain.painted(|_, _| !SKY)];
        let file = std::fs::read(cartridge).expect("the file reads");
        let load = |world: Vec<u8>| Cartridge::load(&file, Some(&world)).expect("it loads").into();
        Self { cartridges: worlds.map(load) }
    }

    /// What the cartridge's second picture shows with this boot parameter, and its cycles.
    ///
    /// # Panics
    ///
    /// If a pixel is neither terrain nor sky.
    pub fn view(&self, parameter: &str) -> (View, u64) {
        self.view_after(1, parameter)
    }

    /// The same for the picture that follows so many others.
    pub fn view_after(&self, pictures: usize, parameter: &str) -> (View, u64) {
        let [(xs, _), (ys, _), (plain, cycles)] =
            self.cartridges.each_ref().map(|each| Self::picture_after(each, pictures, parameter));
        let cell = |pixel: usize| {
            assert!([SKY, !SKY].contains(&plain[pixel]), "pixel {pixel} is undrawn: {parameter}");
            (plain[pixel] != SKY).then_some([xs[pixel], ys[pixel]])
        };
        ((0..plain.len()).map(cell).collect(), cycles)
    }

    fn picture_after(
        cartridge: &Arc<Cartridge>,
        pictures: usize,
        parameter: &str,
    ) -> (Vec<u8>, u64) {
        let mut machine = Machine::new(cartridge.clone(), parameter.parse().expect("it fits"));
        run_pictures(&mut machine, pictures);
        // Neither terrain nor sky, so that undrawn pixels show.
        let pixels = FRAMEBUFFER.start..FRAMEBUFFER.end;
        pixels.clone().for_each(|address| *machine.byte_mut(address).expect("RAM") = 1);
        let cycles = run_pictures(&mut machine, 1)[0].cycles;
        (pixels.filter_map(|address| machine.peek(address)).collect(), cycles)
    }
}

/// Of the pixels that show terrain in either view: how many show cells at most `cells` apart along
/// both axes, and how many there are.
pub fn agreement(view: &View, reference: &View, cells: u8) -> (usize, usize) {
    let near = |a: u8, b: u8| a.wrapping_sub(b).min(b.wrapping_sub(a)) <= cells;
    let terrain = view.iter().zip(reference).filter(|(a, b)| a.is_some() || b.is_some());
    let agree = |&(a, b): &(&Option<Cell>, &Option<Cell>)| {
        a.zip(*b).is_some_and(|(a, b)| near(a[0], b[0]) && near(a[1], b[1]))
    };
    (terrain.clone().filter(agree).count(), terrain.count())
}
