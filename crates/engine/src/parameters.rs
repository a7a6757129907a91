//! The constants of the search. Each is declared once here, which also makes it tunable.

/// Declares each constant as `name: value, min..=max;` under its doc comment.
macro_rules! parameters {
    ($(#[doc = $doc:literal] $name:ident: $value:literal, $range:expr;)*) => {
        /// The values that one Expert searches with.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Parameters {
            $(#[doc = $doc] pub(crate) $name: i32,)*
        }

        impl Parameters {
            pub(crate) const DEFAULT: Self = Self { $($name: $value,)* };

            /// An option for each constant.
            pub(crate) fn options(&self) -> Vec<quoridor_bot_api::OptionSpec> {
                vec![$(
                    quoridor_bot_api::OptionSpec::integer(stringify!($name), self.$name.into(), $range)
                        .with_description($doc.trim()),
                )*]
            }

            pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Depths are in 256ths of a ply, scores in hundredths of a step, and priors in 256ths of a logit.
parameters! {
    /// The depth that a move loses for each logit by which its prior lies below the best
    reduction: 365, 32..=1024;
    /// That loss of depth on the principal variation
    pv_reduction: 410, 32..=1024;
    /// What each ply of depth adds to the depth lost for a logit
    reduction_per_ply: 6, -32..=64;
    /// The depth that all of a node's moves lose for each logit of its breadth
    breadth_reduction: 210, 0..=340;
    /// The breadth at which they lose nothing. Below it they gain.
    usual_breadth: 90, 0..=100;
    /// What a pawn's move loses of its prior
    pawn_prior_loss: 150, -512..=512;
    /// What a move's score loses near the leaves, for each logit by which its prior lies below the best
    doubt: 28, 0..=100;
    /// The depth below which it does so
    doubt_depth: 400, 0..=2048;
    /// How much depth an entry of the transposition table may lack
    table_slack: 58, 0..=255;
    /// The depth that a pawn's move gains
    pawn_extension: 65, -128..=120;
    /// A move is skipped if its reduction exceeds the depth by this much
    skip_margin: 210, -256..=1024;
    /// How far an evaluation must lie above the window to be trusted without a search
    futility_base: 60, -1000..=1000;
    /// What each ply of depth adds to that margin
    futility_per_ply: 210, -1000..=1000;
    /// The depth that a node loses for each step by which its evaluation lies above the window
    lead_reduction: 200, 0..=512;
    /// The depth that a node loses if the transposition table has no move for it
    unknown_reduction: 100, 0..=512;
    /// The depth that the transposition table's move gains
    table_move_extension: 65, 0..=120;
    /// The most that a move's history adds to its prior
    history_weight: 800, 0..=2048;
    /// The most that its history as an answer to the last move adds
    continuation_weight: 500, 0..=2048;
    /// How much a cutoff raises the history, for each ply of depth
    history_reward: 256, 0..=2048;
    /// How much it lowers the history of the moves tried before, for each ply of depth
    history_penalty: 80, 0..=2048;
    /// How far the first window at the root reaches to each side of the last score
    aspiration_window: 70, 1..=5000;
    /// How much a node's evaluation counts beside the shallowest search of it, in 256ths
    blend_weight: 72, 0..=200;
    /// What each ply of depth takes from that weight
    blend_decay: 16, 0..=200;
    /// What a lead loses by a pawn's move that gains no step, in 256ths
    stall_loss: 170, 0..=255;
    /// What each wall in hand takes from that loss
    stall_loss_per_wall: 30, 0..=255;
}

impl Parameters {
    /// The values for the handcrafted evaluation. Trusted as far as the network is, it loses 60 Elo.
    pub(crate) const fn for_handcrafted(self) -> Self {
        Self {
            reduction: self.reduction * 5 / 4,
            futility_base: self.futility_base + 220,
            lead_reduction: self.lead_reduction / 3,
            blend_weight: self.blend_weight * 5 / 8,
            ..self
        }
    }
}
