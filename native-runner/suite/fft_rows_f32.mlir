// The Fourier transform of each row.
func.func @main(%x: tensor<32x512xcomplex<f32>>) -> tensor<32x512xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = FFT, length = [512] : (tensor<32x512xcomplex<f32>>) -> tensor<32x512xcomplex<f32>>
  return %0 : tensor<32x512xcomplex<f32>>
}
