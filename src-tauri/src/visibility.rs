//! Decides whether the compact window is on screen.

/// The user's last choice, and what follows from it and from the board.
#[derive(Debug, Default)]
pub struct Visibility {
    hidden_by_user: bool,
    /// The user opened it, so it stays open while empty, until a plan has come and gone.
    held_open: bool,
    visible: bool,
}

impl Visibility {
    pub fn new(hidden_by_user: bool) -> Self {
        Self { hidden_by_user, ..Self::default() }
    }

    pub fn is_hidden_by_user(&self) -> bool {
        self.hidden_by_user
    }

    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// The user shows or hides it.
    pub fn choose(&mut self, visible: bool) {
        *self = Self { hidden_by_user: !visible, held_open: visible, visible };
    }

    pub fn update(&mut self, has_content: bool, opens_by_itself: bool) {
        self.held_open &= !(has_content && opens_by_itself);
        let wanted = self.held_open || (has_content && (opens_by_itself || self.visible));
        self.visible = wanted && !self.hidden_by_user;
    }
}

#[cfg(test)]
mod tests {
    use super::Visibility;

    fn follow<const N: usize>(visibility: &mut Visibility, opens: bool, content: [bool; N]) -> [bool; N] {
        content.map(|has_content| {
            visibility.update(has_content, opens);
            visibility.is_visible()
        })
    }

    #[test]
    fn opened_by_hand_it_stays_until_a_plan_has_come_and_gone() {
        let mut visibility = Visibility::new(true);
        visibility.choose(true);
        assert_eq!(follow(&mut visibility, true, [false, true, false, true]), [true, true, false, true]);
    }

    #[test]
    fn the_users_hide_outlasts_plans() {
        let mut visibility = Visibility::default();
        visibility.choose(false);
        assert_eq!(follow(&mut visibility, true, [true, false, true]), [false; 3]);
    }

    #[test]
    fn a_window_that_does_not_open_by_itself_does_not_hide_by_itself() {
        let mut visibility = Visibility::default();
        assert_eq!(follow(&mut visibility, false, [true]), [false]);
        visibility.choose(true);
        assert_eq!(follow(&mut visibility, false, [true, false]), [true, true]);
    }
}
