//! Small pictures.

/// A picture to draw with [`Screen::sprite`](crate::Screen::sprite). Most come from `cart.ron`.
///
/// ```
/// use axel8_sdk::Sprite;
///
/// static PLUS: Sprite = Sprite::new(3, 3, &[0, 7, 0, 7, 7, 7, 0, 7, 0]).with_transparent(0);
/// assert_eq!((PLUS.pixel(0, 0), PLUS.pixel(1, 0)), (None, Some(7)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite<'a> {
    /// There are exactly `width * height`.
    pub(crate) pixels: &'a [u8],
    width: u16,
    height: u16,
    pub(crate) transparent: Option<u8>,
}

impl<'a> Sprite<'a> {
    /// An opaque sprite from its colours, row by row. Panics if their number is wrong.
    pub const fn new(width: u16, height: u16, pixels: &'a [u8]) -> Self {
        let count = width as usize * height as usize;
        assert!(pixels.len() == count, "a sprite needs width x height pixels");
        Self { pixels, width, height, transparent: None }
    }

    /// Sprites of one size, for a static. `pictures` holds the pixels of each different one in
    /// turn, and each of `sprites` is the number of its picture and the colour of its holes.
    pub const fn sheet<const COUNT: usize>(
        (width, height): (u16, u16),
        pictures: &'a [u8],
        sprites: &[(u16, Option<u8>); COUNT],
    ) -> [Self; COUNT] {
        let area = width as usize * height as usize;
        let mut sheet = [Self::new(0, 0, &[]); COUNT];
        let mut index = 0;
        while index < COUNT {
            let (picture, transparent) = sprites[index];
            let pixels = pictures.split_at(picture as usize * area).1.split_at(area).0;
            sheet[index] = Self { pixels, width, height, transparent };
            index += 1;
        }
        sheet
    }

    /// The sprite with holes wherever it has this colour.
    pub const fn with_transparent(self, color: u8) -> Self {
        Self { transparent: Some(color), ..self }
    }

    /// The width in pixels.
    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    /// The height in pixels.
    pub const fn height(&self) -> i32 {
        self.height as i32
    }

    /// The colours, row by row, those of holes included.
    pub const fn pixels(&self) -> &'a [u8] {
        self.pixels
    }

    /// The colour that stands for a hole, if there is one.
    pub const fn transparent(&self) -> Option<u8> {
        self.transparent
    }

    /// The colour at a point, unless that is a hole or outside.
    ///
    /// Cost: 67 cycles.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Option<u8> {
        let color = self.pixels[grid_index((x, y), (self.width, self.height))?];
        (Some(color) != self.transparent).then_some(color)
    }
}

/// Where a point lies in a grid that is stored row by row, if it is inside.
#[inline]
pub(crate) fn grid_index((x, y): (i32, i32), (width, height): (u16, u16)) -> Option<usize> {
    let [x, y] = [x as usize, y as usize];
    let width = usize::from(width);
    (x < width && y < height.into()).then(|| y * width + x)
}
