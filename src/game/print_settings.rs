//! The keys of `[print]` in game.toml. Their comments are the descriptions in its JSON Schema.

use super::written::{Scalar, toml_table};

toml_table! {
    /// The flags of `cardwright print` win over these.
    #[derive(Clone)]
    PrintSettings "[print]" {
        /// "a4", "letter", "a3", "a5", "legal", "tabloid", "sra3", or a size such as "200mm x 300mm". Default: "a4".
        paper "paper": Scalar,
        /// "duplex", "fronts", "backs", "fronts-then-backs" or "fold". Default: "duplex".
        layout "layout": Scalar,
        /// The edge that the printer turns the sheet on: "long" or "short". Default: "long".
        flip "flip": Scalar,
        /// Moves the backs to the right, as in "0.5mm".
        offset_x "offset-x": Scalar,
        /// Moves the backs down.
        offset_y "offset-y": Scalar,
        /// "crop" for marks in the margins, "lines" for a line round each card too, or "none". Default: "crop".
        marks "marks": Scalar,
        /// How far each card runs on past its edge, up to "10mm". Default: 0.
        bleed "bleed": Scalar,
        /// Room between cards. Default: 0.
        gap "gap": Scalar,
        /// The least room between the cards and the paper's edge. Default: "5mm".
        margin "margin": Scalar,
        /// Of one card, for the depth of a tuck box. Default: "0.32mm".
        card_thickness "card-thickness": Scalar,
        /// Whether to print a ruler and the sheet's number. Default: true.
        footer "footer": bool,
        /// Sets cw.low_ink, for templates that have a lighter design. Default: false.
        low_ink "low-ink": bool,
        /// For a press: its CMYK colour profile, an .icc file. Default: a built-in one for SWOP.
        profile "profile": Scalar,
        /// For a press: the most that the four inks may add up to, in percent. Default: 240.
        ink_limit "ink-limit": Scalar,
    }
}
