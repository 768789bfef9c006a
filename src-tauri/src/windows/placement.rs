//! Keeps a window wholly on one screen. Everything here is in physical pixels.

/// A new window's distance from the corner, in logical pixels. It leaves a maximised window's buttons free.
const MARGIN: (f64, f64) = (16.0, 64.0);

/// A position on the desktop, as x and y.
pub type Point = (i32, i32);

/// The part of a monitor that panels leave free.
#[derive(Clone, Copy, Debug)]
pub struct WorkArea {
    pub origin: Point,
    pub size: (i32, i32),
    pub scale: f64,
}

impl WorkArea {
    /// The nearest position to `wanted` at which a window of this logical size fits.
    fn clamp(&self, wanted: Point, size: (f64, f64)) -> Point {
        let along = |wanted: i32, start: i32, room: i32, length: f64| {
            wanted.min(start + room - (length * self.scale).round() as i32).max(start)
        };
        (
            along(wanted.0, self.origin.0, self.size.0, size.0),
            along(wanted.1, self.origin.1, self.size.1, size.1),
        )
    }

    fn top_right(&self, width: f64) -> Point {
        let scaled = |length: f64| (length * self.scale).round() as i32;
        (self.origin.0 + self.size.0 - scaled(width + MARGIN.0), self.origin.1 + scaled(MARGIN.1))
    }
}

/// Where a window goes, and on which screen. By default, the first screen's top right corner.
pub fn place(screens: &[WorkArea], wanted: Option<Point>, size: (f64, f64)) -> Option<(Point, WorkArea)> {
    let wanted = wanted.or_else(|| Some(screens.first()?.top_right(size.0)))?;
    // Only its top edge counts, so that a window does not jump to another screen as it grows.
    let distance = |screen: &&WorkArea| {
        let (x, y) = screen.clamp(wanted, (size.0, 1.0));
        u64::from(x.abs_diff(wanted.0)) + u64::from(y.abs_diff(wanted.1))
    };
    screens.iter().min_by_key(distance).map(|screen| (screen.clamp(wanted, size), *screen))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: WorkArea = WorkArea { origin: (0, 30), size: (1920, 1050), scale: 1.0 };
    const LEFT: WorkArea = WorkArea { origin: (-2560, -200), size: (2560, 1440), scale: 2.0 };

    fn at(screens: &[WorkArea], wanted: Option<Point>, height: f64) -> Point {
        place(screens, wanted, (440.0, height)).unwrap().0
    }

    #[test]
    fn a_window_that_fits_stays_even_at_negative_coordinates() {
        assert_eq!(at(&[MAIN, LEFT], Some((-2000, -100)), 44.0), (-2000, -100));
    }

    #[test]
    fn a_window_from_a_screen_that_is_gone_comes_back() {
        assert_eq!(at(&[MAIN], Some((-2000, -100)), 44.0), (0, 30));
        assert_eq!(at(&[MAIN], Some((i32::MAX, i32::MIN)), 44.0), (1480, 30));
    }

    #[test]
    fn a_window_across_two_screens_moves_to_the_nearer_at_its_scale() {
        assert_eq!(at(&[MAIN, LEFT], Some((-700, 100)), 44.0), (-880, 100));
    }

    #[test]
    fn a_window_at_the_bottom_grows_upwards() {
        assert_eq!(at(&[MAIN], Some((100, 1036)), 220.0), (100, 860));
        assert_eq!(at(&[MAIN], Some((100, 1036)), 5000.0), (100, 30));
    }

    #[test]
    fn a_new_window_goes_to_the_top_right() {
        assert_eq!(at(&[MAIN, LEFT], None, 44.0), (1464, 94));
    }
}
