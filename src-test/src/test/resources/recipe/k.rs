// Multiplies a vector by a matrix, down its columns and with every bounds check.
#[no_mangle]
#[inline(never)]
pub fn kernel(out: &mut [f64], matrix: &[f64], weights: &[f64], rows: usize, columns: usize) {
    for j in 0..columns {
        for i in 0..rows {
            out[j] += matrix[i * columns + j] * weights[i];
        }
    }
}

fn main() {
    let (rows, columns) = std::hint::black_box((70, 90));
    let matrix: Vec<f64> = (0..rows * columns).map(|i| (i % 13) as f64 / 7.0).collect();
    let weights: Vec<f64> = (0..rows).map(|i| (i % 11) as f64 / 3.0).collect();
    let mut out = vec![0.0; columns];
    kernel(&mut out, &matrix, &weights, rows, columns);
    println!("{:?}", out);
}
