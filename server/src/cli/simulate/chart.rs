//! Hope, Lucidity and numbers over time, in plain characters.

use std::io::{self, Write};
use std::ops::Range;

use endpaper_world::lost::{DAY, Party};

const MOST_COLUMNS: u64 = 72;
const ROWS: u32 = 7;
/// The seconds between a party's samples.
const SAMPLE: u64 = 1_800;

/// Sums over one stretch of time.
#[derive(Clone, Copy, Default)]
struct Column {
    hope: u64,
    lucidity: u64,
    /// The samples in those two.
    minds: u64,
    heads: u64,
    /// How many times heads were counted, which is fewer in the last column.
    samples: u64,
}

pub struct Chart {
    time: Range<u64>,
    /// The seconds in a column.
    step: u64,
    columns: Vec<Column>,
}

impl Chart {
    pub fn new(time: Range<u64>) -> Self {
        let samples = (time.end - time.start).div_ceil(SAMPLE);
        let each = samples.div_ceil(MOST_COLUMNS);
        let column = |index| Column { samples: each.min(samples - index * each), ..Column::default() };
        Self { time, step: each * SAMPLE, columns: (0..samples.div_ceil(each)).map(column).collect() }
    }

    /// Counts a party, and takes the spirits of one `member` or else of all.
    pub fn add(&mut self, party: &Party, member: Option<usize>) {
        for spirits in &party.spirits {
            let since = self.time.contains(&spirits.time).then(|| spirits.time - self.time.start);
            let Some(column) = since.and_then(|since| self.columns.get_mut((since / self.step) as usize))
            else {
                continue;
            };
            for (index, mind) in spirits.members.iter().enumerate() {
                column.heads += u64::from(mind.is_some());
                if let Some((hope, lucidity)) = mind.filter(|_| member.is_none_or(|member| member == index)) {
                    column.hope += u64::from(hope);
                    column.lucidity += u64::from(lucidity);
                    column.minds += 1;
                }
            }
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mean = |sum: u64, count: u64| (count > 0).then(|| sum as f64 / count as f64);
        self.plot(out, "Hope", |column| mean(column.hope, column.minds))?;
        self.plot(out, "Lucidity", |column| mean(column.lucidity, column.minds))?;
        self.plot(out, "Numbers", |column| mean(column.heads, column.samples))
    }

    fn plot(
        &self,
        out: &mut impl Write,
        title: &str,
        value: impl Fn(&Column) -> Option<f64>,
    ) -> io::Result<()> {
        let values = Vec::from_iter(self.columns.iter().map(value));
        let known = || values.iter().flatten().copied();
        let most = known().fold(0.0, f64::max).ceil();
        let rise = ((most - known().fold(most, f64::min)) / f64::from(ROWS - 1)).ceil().max(1.0);
        // Hung from the top, so that the scale never runs past what Hope can be.
        let least = (most - rise * f64::from(ROWS - 1)).max(0.0);
        writeln!(out, "{title}")?;
        for row in (0..ROWS).rev().map(f64::from) {
            let mark = |value: &Option<f64>| match value.map(|value| ((value - least) / rise).round()) {
                Some(height) if height == row => '*',
                Some(height) if height > row => '.',
                _ => ' ',
            };
            writeln!(
                out,
                "{:>5} |{}",
                least + row * rise,
                String::from_iter(values.iter().map(mark)).trim_end()
            )?;
        }
        let (width, length) = (values.len(), self.time.end - self.time.start);
        let (first, last) = match length > 2 * DAY {
            true => (format!("day {}", self.time.start / DAY), format!("day {}", (self.time.end - 1) / DAY)),
            false => ("hour 0".to_owned(), format!("hour {}", length / 3_600)),
        };
        writeln!(
            out,
            "      +{}\n       {first} {last:>rest$}\n",
            "-".repeat(width),
            rest = width.saturating_sub(first.len() + 1)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_ends_at_the_highest_value_and_the_axis_at_the_last_day() {
        let mut chart = Chart::new(DAY..366 * DAY);
        (chart.columns[0].hope, chart.columns[1].hope) = (79, 100);
        let mut out = Vec::new();
        chart.plot(&mut out, "Hope", |column| (column.hope > 0).then_some(column.hope as f64)).unwrap();
        let drawn = String::from_utf8(out).unwrap();
        assert!(drawn.starts_with("Hope\n  100 | *\n") && drawn.trim_end().ends_with("day 365"), "{drawn}");
    }
}
