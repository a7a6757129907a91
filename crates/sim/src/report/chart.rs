//! Axes, lines and bars in SVG.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use crate::text_table::with_commas;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 42.0;

/// A range of values widened to round ticks.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    step: f64,
    steps: u32,
}

impl Axis {
    /// Ticks are 1, 2 or 5 times a power of ten apart, and at least `finest`.
    fn covering(range: RangeInclusive<f64>, finest: f64) -> Self {
        let (low, high) = range.into_inner();
        let least = ((high - low) / 6.0).max(finest);
        let power = 10_f64.powf(least.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * power >= least);
        let step = multiple.unwrap_or(10.0) * power;
        let low = (low / step).floor() * step;
        Self { low, step, steps: ((high - low) / step).ceil().max(1.0) as u32 }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(move |tick| self.low + f64::from(tick) * self.step)
    }

    fn label(self, tick: f64) -> String {
        let sign = if tick < -self.step / 2.0 { "−" } else { "" };
        if self.step >= 1.0 {
            return format!("{sign}{}", with_commas(tick.abs().round() as u64));
        }
        let decimals = -self.step.log10().floor() as usize;
        format!("{sign}{:.decimals$}", tick.abs())
    }

    /// Where `value` lies between two coordinates; a value off the axis lies at its end.
    fn place(self, value: f64, from: f64, to: f64) -> f64 {
        let share = (value - self.low) / (self.step * f64::from(self.steps));
        (10.0 * (from + (to - from) * share.clamp(0.0, 1.0))).round() / 10.0
    }
}

/// Maps data to a picture.
pub(crate) struct Chart {
    x: Axis,
    y: Axis,
}

impl Chart {
    pub(crate) fn new(x: RangeInclusive<f64>, y: RangeInclusive<f64>) -> Self {
        Self { x: Axis::covering(x, 1.0), y: Axis::covering(y, 1.0) }
    }

    /// Replaces the vertical axis by one whose ticks need not be whole numbers.
    pub(crate) fn with_fractional_y(self, y: RangeInclusive<f64>) -> Self {
        Self { y: Axis::covering(y, f64::MIN_POSITIVE), ..self }
    }

    fn x(&self, value: f64) -> f64 {
        self.x.place(value, LEFT, RIGHT)
    }

    fn y(&self, value: f64) -> f64 {
        self.y.place(value, BOTTOM, TOP)
    }

    /// The `points` attribute of a line or an area.
    pub(crate) fn points(&self, data: impl Iterator<Item = (f64, f64)>) -> String {
        let points: Vec<_> = data.map(|(x, y)| format!("{},{}", self.x(x), self.y(y))).collect();
        points.join(" ")
    }

    pub(crate) fn dot(&self, x: f64, y: f64) -> Markup {
        html! { circle cx=(self.x(x)) cy=(self.y(y)) r="3" {} }
    }

    pub(crate) fn bar(&self, from: f64, to: f64, height: f64, tip: &str) -> Markup {
        let corners = [(from, 0.0), (from, height), (to, height), (to, 0.0)];
        html! { polygon.bar points=(self.points(corners.into_iter())) { title { (tip) } } }
    }

    /// The finished picture: `marks` on a grid with named axes.
    pub(crate) fn draw(&self, x_name: &str, y_name: &str, marks: &Markup) -> Markup {
        let middle_x = f64::midpoint(LEFT, RIGHT);
        let middle_y = f64::midpoint(TOP, BOTTOM);
        html! {
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img"
                aria-label={ (y_name) " by " (x_name) } {
                @for tick in self.y.ticks() {
                    @let y = self.y(tick);
                    line.grid.zero[tick == 0.0] x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                    text.end x=(LEFT - 6.0) y=(y) { (self.y.label(tick)) }
                }
                @for tick in self.x.ticks() {
                    text x=(self.x(tick)) y=(BOTTOM + 13.0) { (self.x.label(tick)) }
                }
                text x=(middle_x) y=(HEIGHT - 9.0) { (x_name) }
                text transform={ "translate(8 " (middle_y) ") rotate(-90)" } { (y_name) }
                (marks)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_the_range() {
        let ticks = |range, finest| {
            let axis = Axis::covering(range, finest);
            axis.ticks().map(|tick| axis.label(tick)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(ticks(0.0..=4000.0, 1.0), "0 1,000 2,000 3,000 4,000");
        assert_eq!(ticks(-31.0..=47.0, 1.0), "−40 −20 0 20 40 60");
        assert_eq!(ticks(0.0..=0.0, 1.0), "0 1");
        assert_eq!(ticks(-0.1..=0.12, 0.0), "−0.10 −0.05 0.00 0.05 0.10 0.15");
    }
}
