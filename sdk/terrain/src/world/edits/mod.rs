//! Craters, mounds and scorch marks, held in RAM over a world in ROM.

mod shape;
mod store;

pub use shape::Edit;
pub(crate) use shape::{CENTRE, Kind};
pub(crate) use store::Edits;
pub use store::MAX_EDITS;

use super::World;
use crate::shared::singleton;
use core::cell::{Cell, Ref, RefCell, RefMut};

/// All the RAM that edits take. Only [`World::editable`] names it, so other cartridges lack it.
#[derive(Debug)]
pub(crate) struct Store {
    /// The address of the world that the edits belong to.
    owner: Cell<usize>,
    edits: RefCell<Edits>,
}

const _: () = assert!(size_of::<Store>() <= 2048, "128 edits must fit in 2 KB");

impl Store {
    const fn new() -> Self {
        Self { owner: Cell::new(0), edits: RefCell::new(Edits::NONE) }
    }
}

impl World {
    /// The same world, with no edits yet and room for [`MAX_EDITS`]. Its copies share them.
    ///
    /// Cost: 1 KB of statics, once, and 2 KB more stack while it is drawn with edits. There is one store,
    /// so a world loses its edits when another is edited.
    #[must_use = "only the world that it gives can be edited"]
    pub fn editable(self) -> Self {
        let world = Self { store: Some(singleton!(Store = Store::new())), ..self };
        world.clear_edits();
        world
    }

    /// Changes the floor, for [`axel`](crate::axel), [`free`](crate::free) and every query.
    ///
    /// Edits that overlap add up, between heights 0 and 255. Where three of one kind and radius already
    /// lie within half that radius, the nearest grows instead. When the store is full, the oldest goes.
    ///
    /// Cost: up to 10,000 cycles.
    ///
    /// # Panics
    ///
    /// If the world is not [`editable`](Self::editable).
    pub fn edit(&self, edit: Edit) {
        let store = self.store.expect("to edit a world, first make it `world.editable()`");
        self.claim(store).add(edit);
    }

    /// Takes back every edit.
    pub fn clear_edits(&self) {
        if let Some(store) = self.store {
            self.claim(store).clear(self.size());
        }
    }

    /// How many edits it keeps now.
    pub fn edit_count(&self) -> usize {
        self.edits().map_or(0, |edits| edits.all().len())
    }

    /// Its edits, if it has any.
    #[inline(always)]
    pub(crate) fn edits(&self) -> Option<Ref<'static, Edits>> {
        let store = self.store.filter(|store| store.owner.get() == self.body.as_ptr().addr())?;
        Some(store.edits.borrow()).filter(|edits| !edits.all().is_empty())
    }

    fn claim(&self, store: &'static Store) -> RefMut<'static, Edits> {
        let mut edits = store.edits.borrow_mut();
        let address = self.body.as_ptr().addr();
        if store.owner.replace(address) != address {
            edits.clear(self.size());
        }
        edits
    }
}
