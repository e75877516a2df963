//! The sheet that a plate is painted on.
//!
//! Positions are the same at any size: y runs from -1 at the top to 1 at the foot, and x from the middle out to
//! `reach` on either side. A tone runs from 0 to 1 along the palette.

pub(super) type Point = [f32; 2];

/// Leaves a pixel unprinted.
pub(super) const PAPER: f32 = -1.0;

/// One of a palette's five stops, for flat colour.
pub(super) fn stop(number: u32) -> f32 {
    number as f32 / 4.0
}

/// The part of `x` after the point. `f32::floor` would be a library call on plain x86-64.
pub(super) fn fraction(x: f32) -> f32 {
    let shifted = x + 1024.0;
    shifted - shifted as i32 as f32
}

/// A zigzag between 0 and 1, once a unit.
pub(super) fn zigzag(x: f32) -> f32 {
    (fraction(x) * 2.0 - 1.0).abs()
}

/// Very nearly a cosine between -1 and 1, once a unit, and the same on every machine.
pub(super) fn wave(x: f32) -> f32 {
    let t = zigzag(x);
    t * t * (6.0 - 4.0 * t) - 1.0
}

/// The way that is so many `turns` clockwise from straight up.
pub(super) fn heading(turns: f32) -> Point {
    let way = [wave(turns - 0.25), -wave(turns)];
    way.map(|part| part / length(way))
}

pub(super) fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

/// The point so far from `from` along `way`.
pub(super) fn along(from: Point, way: Point, distance: f32) -> Point {
    [from[0] + way[0] * distance, from[1] + way[1] * distance]
}

pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// From the middle to either side.
    pub reach: f32,
    /// The side of a pixel.
    pub pixel: f32,
    tones: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, reach: f32) -> Self {
        Self { width, height, reach, pixel: 2.0 * reach / width as f32, tones: vec![1; width * height] }
    }

    pub fn finish(self) -> (u16, Vec<u8>) {
        (self.width as u16, self.tones)
    }

    pub fn x(&self, column: usize) -> f32 {
        (column as i32 * 2 + 1 - self.width as i32) as f32 * self.pixel / 2.0
    }

    pub fn y(&self, row: usize) -> f32 {
        (row as i32 * 2 + 1 - self.height as i32) as f32 * self.pixel / 2.0
    }

    #[inline]
    pub fn set(&mut self, column: usize, row: usize, tone: f32) {
        let byte = if tone <= PAPER { 0 } else { (tone.clamp(0.0, 1.0) * 254.0 + 1.5) as u8 };
        self.tones[row * self.width + column] = byte;
    }

    /// Paints every pixel by its column and row.
    pub fn fill_pixels(&mut self, mut tone: impl FnMut(usize, usize, Point) -> f32) {
        self.fill_within(self.width, self.height, &mut tone);
    }

    pub fn fill(&mut self, tone: impl Fn(Point) -> f32) {
        self.fill_pixels(|_, _, at| tone(at));
    }

    /// Paints the left half, and mirrors it.
    pub fn fill_halved(&mut self, tone: impl Fn(Point) -> f32) {
        self.fill_within(self.width / 2, self.height, |_, _, [x, y]| tone([-x, y]));
        self.mirror();
    }

    /// Paints a quarter, by pixels and by position out from the middle, and mirrors it both ways.
    pub fn fill_quartered(&mut self, tone: impl Fn([usize; 2], Point) -> f32) {
        let (across, down) = (self.width / 2, self.height / 2);
        self.fill_within(across, down, |column, row, [x, y]| {
            tone([across - 1 - column, down - 1 - row], [-x, -y])
        });
        self.mirror();
        for row in 0..down {
            let to = (self.height - 1 - row) * self.width;
            self.tones.copy_within(row * self.width..(row + 1) * self.width, to);
        }
    }

    fn fill_within(&mut self, columns: usize, rows: usize, mut tone: impl FnMut(usize, usize, Point) -> f32) {
        for row in 0..rows {
            let y = self.y(row);
            for column in 0..columns {
                self.set(column, row, tone(column, row, [self.x(column), y]));
            }
        }
    }

    /// Copies the left half onto the right.
    pub fn mirror(&mut self) {
        for row in self.tones.chunks_exact_mut(self.width) {
            let (left, right) = row.split_at_mut(self.width / 2);
            right.iter_mut().zip(left.iter().rev()).for_each(|(to, from)| *to = *from);
        }
    }

    /// The column and row that a point is in, which may be off the sheet.
    fn place(&self, [x, y]: Point) -> [i32; 2] {
        [x / self.pixel + self.width as f32 / 2.0, y / self.pixel + self.height as f32 / 2.0]
            .map(|part| (part + 1024.0) as i32 - 1024)
    }

    pub fn dot(&mut self, at: Point, tone: f32) {
        let [column, row] = self.place(at).map(|part| part as usize);
        if column < self.width && row < self.height {
            self.set(column, row, tone);
        }
    }

    pub fn line(&mut self, from: Point, to: Point, tone: f32) {
        let way = [to[0] - from[0], to[1] - from[1]];
        let steps = (way[0].abs().max(way[1].abs()) / self.pixel) as u32 + 1;
        (0..=steps).for_each(|step| self.dot(along(from, way, step as f32 / steps as f32), tone));
    }

    /// Paints those pixels between two corners that `tone` gives a tone for.
    pub fn patch(&mut self, top_left: Point, bottom_right: Point, tone: impl Fn(Point) -> Option<f32>) {
        let ([left, top], [right, bottom]) = (self.place(top_left), self.place(bottom_right));
        for row in top.max(0) as usize..(bottom + 1).clamp(0, self.height as i32) as usize {
            for column in left.max(0) as usize..(right + 1).clamp(0, self.width as i32) as usize {
                if let Some(tone) = tone([self.x(column), self.y(row)]) {
                    self.set(column, row, tone);
                }
            }
        }
    }

    /// An ellipse whose first radius lies along `way`. `tone` is given a position in it, from -1 to 1 along
    /// and across, and how near that is to the rim, from 0 to 1.
    pub fn ellipse(&mut self, centre: Point, radii: Point, way: Point, tone: impl Fn(Point, f32) -> f32) {
        let extent = [[way[0], way[1]], [way[1], way[0]]].map(|[a, b]| length([a * radii[0], b * radii[1]]));
        let scale = radii.map(|radius| 1.0 / radius);
        self.patch(along(centre, extent, -1.0), along(centre, extent, 1.0), |at| {
            let [x, y] = along(at, centre, -1.0);
            let inside = [(x * way[0] + y * way[1]) * scale[0], (y * way[0] - x * way[1]) * scale[1]];
            let out = length(inside);
            (out <= 1.0).then(|| tone(inside, out))
        });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, tone: f32) {
        self.dot(centre, tone);
        self.ellipse(centre, [radius; 2], [1.0, 0.0], |_, _| tone);
    }
}
