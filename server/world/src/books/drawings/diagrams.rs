//! Diagrams: mazes, family trees, star charts, boards, graphs and word squares.

use super::{Drawing, junction, room};
use crate::books::language::{Case, Word};
use crate::books::pen::{Habit, Pen};
use crate::books::{Face, Motif};

/// A perfect maze, with something at its middle.
pub(in crate::books) fn maze(pen: &mut Pen) -> Drawing {
    const ACROSS: usize = 15;
    const DOWN: usize = 11;
    // Walls by the corner that they leave, rightward and downward.
    let mut right = [[true; ACROSS + 1]; DOWN + 1];
    let mut down = right;
    right.iter_mut().for_each(|row| row[ACROSS] = false);
    down[DOWN] = [false; ACROSS + 1];
    let (mut seen, mut path) = ([[false; ACROSS]; DOWN], vec![(ACROSS / 2, DOWN / 2)]);
    let (door, mut steps) = (pen.dice.below(ACROSS as u32) as usize, 0);
    while let Some(&(x, y)) = path.last() {
        seen[y][x] = true;
        steps = if (x, y) == (door, 0) { path.len() } else { steps };
        let ways = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let (first, stride) = (pen.dice.below(4) as usize, pen.dice.pick(&[1, 3]));
        let mut ways = (0..4).map(|turn| ways[(first + turn * stride) % 4]);
        match ways.find(|&(x, y)| x < ACROSS && y < DOWN && !seen[y][x]) {
            Some((to_x, to_y)) => {
                *(if to_y == y { &mut down[y][x.max(to_x)] } else { &mut right[y.max(to_y)][x] }) = false;
                path.push((to_x, to_y));
            }
            None => drop(path.pop()),
        }
    }
    right[0][door] = false;
    let pitch = ((room(pen) - 1) / ACROSS).clamp(1, 3);
    let mut drawing = Drawing::new(pen, Motif::Maze, ACROSS * pitch + 1, DOWN + 1).counting(steps as u32);
    for (y, x) in (0..=DOWN).flat_map(|y| (0..=ACROSS).map(move |x| (y, x))) {
        let arms = [y > 0 && down[y - 1][x], right[y][x], down[y][x], x > 0 && right[y][x - 1]];
        let half =
            [(0, '╵'), (2, '╷')].into_iter().find(|&(arm, _)| arms == std::array::from_fn(|at| at == arm));
        drawing.put(x * pitch, y, half.map_or(junction(arms), |(_, glyph)| glyph), Face::Roman);
        (1..pitch)
            .filter(|_| right[y][x])
            .for_each(|step| drawing.put(x * pitch + step, y, '─', Face::Roman));
    }
    drawing.put(ACROSS / 2 * pitch + 1, DOWN / 2, '◆', Face::Rubric);
    drawing
}

/// Three generations. The founder's name comes round again.
pub(in crate::books) fn pedigree(pen: &mut Pen) -> Drawing {
    let founder = pen.dice.skewed(9);
    let founder = pen.spell(&pen.person(founder), Case::Capital);
    let mut lines = vec![(String::new(), founder.clone(), Face::Bold)];
    let children = pen.dice.range(2, 4);
    for child in 1..=children {
        let (arm, trunk) = if child == children { ('└', ' ') } else { ('├', '│') };
        let spouse = if pen.dice.percent(50) { format!(" = {}", pen.stranger()) } else { String::new() };
        lines.push((format!("  {arm}── "), pen.stranger() + &spouse, Face::Roman));
        let grandchildren = if spouse.is_empty() { 0 } else { pen.dice.range(1, 3) };
        for grandchild in 1..=grandchildren {
            let arm = if grandchild == grandchildren { '└' } else { '├' };
            let (name, face) = match pen.dice.below(6) {
                0 => (format!("{founder} {}", pen.ordinal(lines.len() as u32)), Face::Bold),
                1 => (pen.stranger() + " †", Face::Faint),
                _ => (pen.stranger(), Face::Roman),
            };
            lines.push((format!("  {trunk}     {arm}── "), name, face));
        }
    }
    let width = lines.iter().map(|(branch, name, _)| branch.chars().count() + name.chars().count()).max();
    let mut drawing = Drawing::new(pen, Motif::Pedigree, width.unwrap_or(1), lines.len()).counting(children);
    for (row, (branch, name, face)) in lines.into_iter().enumerate() {
        drawing.write(0, row, &branch, Face::Rubric);
        drawing.write(branch.chars().count(), row, &name, face);
        drawing.figure.words.push(name.replace('†', "").trim_end().into());
    }
    drawing
}

/// A framed patch of sky, with one constellation picked out and named.
pub(in crate::books) fn stars(pen: &mut Pen) -> Drawing {
    const HEIGHT: usize = 13;
    let (width, bright) = (room(pen), pen.dice.range(4, 7));
    let mut drawing = Drawing::new(pen, Motif::Stars, width, HEIGHT).counting(bright);
    let column = |hundredths: u32| 1 + hundredths as usize * (width - 2) / 100;
    for _ in 0..46 {
        let (across, row) = (pen.dice.below(100), pen.dice.range(1, HEIGHT as u32 - 2) as usize);
        drawing.put(column(across), row, pen.dice.pick(&['·', '·', '·', '.', '+', '°']), Face::Faint);
    }
    let places: Vec<_> = (0..bright)
        .map(|star| (column(8 + star * 80 / bright + pen.dice.below(9)), pen.dice.range(2, 9) as usize))
        .collect();
    for pair in places.windows(2) {
        let ((from_x, from_y), (to_x, to_y)) = (pair[0], pair[1]);
        let steps = (to_x - from_x).max(from_y.abs_diff(to_y));
        for step in 1..steps {
            let between = |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
            drawing.put(between(from_x, to_x), between(from_y, to_y), '·', Face::Rubric);
        }
    }
    for (&(x, y), letter) in places.iter().zip(pen.language.alphabet()) {
        drawing.put(x, y, '★', Face::Bold);
        drawing.write(x, y - 1, &pen.spell(&letter, Case::Lower), Face::Italic);
    }
    for x in 0..width {
        let tick = x % 8 == 0;
        drawing.put(x, 0, junction([false, x + 1 < width, tick || x + 1 == width, x > 0]), Face::Faint);
        drawing.put(
            x,
            HEIGHT - 1,
            junction([tick || x + 1 == width, x + 1 < width, false, x > 0]),
            Face::Faint,
        );
    }
    (1..HEIGHT - 1)
        .for_each(|y| [0, width - 1].into_iter().for_each(|x| drawing.put(x, y, '│', Face::Faint)));
    let name = pen.stranger();
    drawing.write(2, HEIGHT - 2, &format!(" {name} "), Face::Rubric);
    drawing.figure.words.push(name);
    drawing
}

/// A game of stones on the points of a grid, and six moves to points that are still free.
pub(in crate::books) fn board(pen: &mut Pen) -> (Drawing, Vec<String>) {
    let side = 7 + pen.habit(Habit::Size, 2) as usize * 2;
    let pitch = ((room(pen) - 4) / side).clamp(2, 4);
    let mut stones = vec![None; side * side];
    // Play keeps near the last move, so that stones gather into fights.
    let mut last = side * side / 2;
    let mut play = |pen: &mut Pen, black: Option<bool>| loop {
        let near = |at: usize, pen: &mut Pen| (at + pen.dice.below(3) as usize).clamp(1, side) - 1;
        last = near(last / side, pen) * side + near(last % side, pen);
        if stones[last].is_none() {
            stones[last] = Some(black);
            break last;
        }
    };
    let played = pen.dice.range(22, side as u32 * 4);
    (0..played).for_each(|turn| _ = play(pen, Some(turn % 2 == 0)));
    let next: Vec<_> = (0..6).map(|_| play(pen, None)).collect();
    let files: Vec<_> =
        pen.language.alphabet().take(side).map(|letter| pen.spell(&letter, Case::Lower)).collect();
    let mut drawing = Drawing::new(pen, Motif::Board, (side - 1) * pitch + 5, side + 1).counting(played);
    for (at, stone) in stones.iter().enumerate() {
        let (x, y) = (at % side, at / side);
        let (glyph, face) = match stone {
            Some(Some(true)) => ('●', Face::Rubric),
            Some(Some(false)) => ('○', Face::Bold),
            _ => (junction([y > 0, x + 1 < side, y + 1 < side, x > 0]), Face::Faint),
        };
        drawing.put(3 + x * pitch, y, glyph, face);
        (1..pitch)
            .filter(|_| x + 1 < side)
            .for_each(|step| drawing.put(3 + x * pitch + step, y, '─', Face::Faint));
    }
    for (line, file) in files.iter().enumerate() {
        drawing.write(0, line, &pen.number((side - line) as u32), Face::Italic);
        drawing.write(3 + line * pitch, side, file, Face::Italic);
    }
    (
        drawing,
        next.into_iter()
            .map(|at| files[at % side].clone() + &pen.number((side - at / side) as u32))
            .collect(),
    )
}

/// Something that rises and falls, measured thirty times. One reading is marked.
pub(in crate::books) fn graph(pen: &mut Pen) -> Drawing {
    const READINGS: usize = 30;
    const HEIGHT: usize = 9;
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (unit, pull) = (pen.dice.pick(&[1, 5, 10]), pen.dice.range(5, 22) as i32);
    let (mut level, mut speed) = (pen.dice.range(8, 20) as i32 * 16, 0);
    let readings: [usize; READINGS] = std::array::from_fn(|_| {
        speed += (36 * 16 - level) * pull / 64 + pen.dice.below(49) as i32 - 24;
        level += speed;
        (level / 16).clamp(1, HEIGHT as i32 * 8) as usize
    });
    let peak = (0..READINGS).max_by_key(|&at| readings[at]).unwrap_or(0);
    let pitch = ((room(pen) - 4) / READINGS).max(1);
    let mut drawing =
        Drawing::new(pen, Motif::Graph, 4 + READINGS * pitch, HEIGHT + 2).counting(peak as u32 + 1);
    for row in 0..HEIGHT {
        drawing.put(3, row, if row % 2 == 0 { '┤' } else { '│' }, Face::Faint);
        if row % 2 == 0 {
            drawing.write(0, row, &format!("{:>2}", pen.number((HEIGHT - row) as u32 * unit)), Face::Faint);
        }
        for (at, reading) in readings.iter().enumerate() {
            let glyph = EIGHTHS[reading.saturating_sub((HEIGHT - 1 - row) * 8).min(8)];
            drawing.put(4 + at * pitch, row, glyph, if at == peak { Face::Roman } else { Face::Rubric });
        }
    }
    drawing.write(3, HEIGHT, &format!("└{}", "─".repeat(READINGS * pitch)), Face::Faint);
    (0..READINGS)
        .step_by(7)
        .for_each(|at| drawing.write(4 + at * pitch, HEIGHT + 1, &pen.number(at as u32 + 1), Face::Faint));
    drawing
}

/// Five words that read the same across, down and backwards.
pub(in crate::books) fn square(pen: &mut Pen) -> Drawing {
    const SIDE: usize = 5;
    let (vowels, consonants): (Vec<_>, Vec<_>) =
        pen.language.alphabet().partition(|letter| pen.language.syllables(letter) > 0);
    let mut grid = [[Word::default(); SIDE]; SIDE];
    for (y, x) in (0..SIDE).flat_map(|y| (y..SIDE - y).map(move |x| (y, x))) {
        let letter = pen.dice.pick(if (x + y) % 2 == 0 { &consonants } else { &vowels });
        for (y, x) in [(y, x), (x, y), (SIDE - 1 - y, SIDE - 1 - x), (SIDE - 1 - x, SIDE - 1 - y)] {
            grid[y][x] = letter;
        }
    }
    let words = grid.map(|row| row.iter().fold(Word::default(), Word::then));
    if words.iter().any(|word| pen.language.thinned(word, |_| true).len() == 0) {
        return square(pen);
    }
    let mut drawing = Drawing::new(pen, Motif::Square, SIDE * 4 + 1, SIDE * 2 + 1);
    for (y, x) in (0..=SIDE * 2).flat_map(|y| (0..=SIDE * 4).map(move |x| (y, x))) {
        let (upright, level) = (x % 4 == 0, y % 2 == 0);
        let arms = [upright && y > 0, level && x < SIDE * 4, upright && y < SIDE * 2, level && x > 0];
        drawing.put(x, y, junction(arms), Face::Faint);
    }
    for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
        let face = if x == SIDE / 2 || y == SIDE / 2 { Face::Rubric } else { Face::Bold };
        drawing.write(x * 4 + 2, y * 2 + 1, &pen.spell(&grid[y][x], Case::Capital), face);
    }
    drawing.figure.words = words.iter().map(|word| pen.spell(word, Case::Capital)).collect();
    drawing
}
