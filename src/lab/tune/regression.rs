//! Least squares over many sparse samples, by the normal equations.

/// The sums that a linear fit needs, whatever the number of samples.
pub struct Regression {
    /// The lower triangle of XᵀX, a row for each parameter.
    products: Vec<Vec<f64>>,
    /// Xᵀy.
    moments: Vec<f64>,
}

impl Regression {
    pub fn new(parameters: usize) -> Self {
        Self {
            products: (1..=parameters).map(|length| vec![0.0; length]).collect(),
            moments: vec![0.0; parameters],
        }
    }

    /// Asks that the parameters, each times its input, sum to `target`.
    pub fn add(&mut self, inputs: &[f32], target: f32) {
        let inputs = inputs.iter().map(|&input| f64::from(input)).enumerate();
        let present: Vec<_> = inputs.filter(|&(_, input)| input != 0.0).collect();
        for (count, &(row, input)) in present.iter().enumerate() {
            self.moments[row] += input * f64::from(target);
            let products = &mut self.products[row];
            for &(column, other) in &present[..=count] {
                products[column] += input * other;
            }
        }
    }

    /// Whether any sample has had an input for this parameter.
    pub fn has_seen(&self, parameter: usize) -> bool {
        self.products[parameter][parameter] > 0.0
    }

    /// The best parameters. A positive `ridge` pulls toward the `prior` those that the samples say
    /// little about, and so there is always one answer.
    pub fn solve(&self, ridge: f64, prior: &[f32]) -> Vec<f32> {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        // Cholesky: XᵀX + ridge·I = LLᵀ. Each row of L also gives one value of z, where
        // Lz = Xᵀy + ridge·prior.
        let mut lower: Vec<Vec<f64>> = Vec::new();
        let mut values = Vec::new();
        for (index, (products, moment)) in self.products.iter().zip(&self.moments).enumerate() {
            let mut row = Vec::with_capacity(index + 1);
            for (column, above) in lower.iter().enumerate() {
                // Many parameters are of effects that the set lacks, and cost no work.
                let is_seen = self.has_seen(index) && self.has_seen(column);
                let entry = if is_seen { products[column] - dot(&row, above) } else { 0.0 };
                row.push(entry / above[column]);
            }
            let diagonal = (products[index] + ridge - dot(&row, &row)).sqrt();
            let moment = moment + ridge * f64::from(prior[index]);
            values.push((moment - dot(&row, &values)) / diagonal);
            row.push(diagonal);
            lower.push(row);
        }
        // The answer x has Lᵀx = z.
        for (index, row) in lower.iter().enumerate().rev() {
            values[index] /= row[index];
            let solved = values[index];
            values[..index].iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * solved);
        }
        values.into_iter().map(|value| value as f32).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_a_linear_rule_and_leaves_an_unseen_parameter_at_its_prior() {
        let mut regression = Regression::new(4);
        for [a, b, c] in [[1.0, 2.0, 0.0], [0.0, 1.0, 3.0], [2.0, 0.0, 1.0], [1.0, 1.0, 1.0]] {
            regression.add(&[a, b, 0.0, c], 2.0 * a - 3.0 * b + 0.5 * c);
        }
        let solved = regression.solve(1e-9, &[7.0; 4]);
        for (found, expected) in solved.iter().zip([2.0, -3.0, 7.0, 0.5]) {
            assert!((found - expected).abs() < 1e-4, "{solved:?}");
        }
    }
}
