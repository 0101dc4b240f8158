//! Kingma and Ba's Adam.

/// Weights, and what is remembered of their slopes.
pub struct Adam {
    pub weights: Vec<f32>,
    /// What the next step follows, and then clears.
    pub slopes: Vec<f32>,
    /// What the weights decay towards.
    pub anchors: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: f32,
}

/// How one step is taken.
#[derive(Clone, Copy)]
pub struct Step {
    /// The most that a weight moves, if its slope is steady.
    pub rate: f32,
    /// Slopes below this move a weight less, so that one that few examples show stays near where it was.
    pub caution: f32,
    /// The share of the way to its anchor that a weight goes, over the rate.
    pub decay: f32,
    /// No weight goes further from zero.
    pub most: f32,
}

impl Adam {
    pub fn new(weights: Vec<f32>) -> Self {
        let [slopes, anchors, means, squares] = [(); 4].map(|()| vec![0.0; weights.len()]);
        Self { weights, slopes, anchors, means, squares, steps: 0.0 }
    }

    pub fn step(&mut self, Step { rate, caution, decay, most }: Step) {
        self.steps += 1.0;
        let [first, second] = [0.9, 0.999].map(|kept| 1.0 / (1.0 - libm::powf(kept, self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (((weight, anchor), slope), (mean, square)) in
            self.weights.iter_mut().zip(&self.anchors).zip(&mut self.slopes).zip(moments)
        {
            let slope = std::mem::take(slope);
            // What would fade into a subnormal number, on which processors are slow, is dropped.
            *mean = if mean.abs() < 1e-20 { 0.0 } else { 0.9 * *mean } + 0.1 * slope;
            *square = 0.999 * *square + 0.001 * slope * slope + 1e-20;
            let pull = first * *mean / ((second * *square).sqrt() + caution);
            *weight = (*weight - rate * (pull + decay * (*weight - anchor))).clamp(-most, most);
        }
    }
}
