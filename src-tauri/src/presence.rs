//! Decides whether the compact window is on screen.

#[derive(Debug, Default)]
pub struct Presence {
    hidden_by_user: bool,
    /// Opened by hand, and nothing has yet come that would have opened it anyway.
    held_open: bool,
    visible: bool,
}

impl Presence {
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
    use super::Presence;

    fn follow<const N: usize>(presence: &mut Presence, opens: bool, content: [bool; N]) -> [bool; N] {
        content.map(|has_content| {
            presence.update(has_content, opens);
            presence.is_visible()
        })
    }

    #[test]
    fn opened_by_hand_it_stays_until_a_plan_has_come_and_gone() {
        let mut presence = Presence::new(true);
        presence.choose(true);
        assert_eq!(follow(&mut presence, true, [false, true, false, true]), [true, true, false, true]);
    }

    #[test]
    fn the_users_hide_outlasts_plans() {
        let mut presence = Presence::default();
        presence.choose(false);
        assert_eq!(follow(&mut presence, true, [true, false, true]), [false; 3]);
    }

    #[test]
    fn one_that_would_not_come_back_does_not_leave() {
        let mut presence = Presence::default();
        assert_eq!(follow(&mut presence, false, [true]), [false]);
        presence.choose(true);
        assert_eq!(follow(&mut presence, false, [true, false]), [true, true]);
    }
}
