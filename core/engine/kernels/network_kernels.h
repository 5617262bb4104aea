// The arithmetic of small neural networks. Eigen would do it only in the instructions that every processor
// has, which takes about three times as long.
#pragma once

#include <cstdint>
#include <span>

namespace swarmseg {

/// A view of a matrix whose entries lie any distance apart.
struct StridedMatrix {
    const float* data;
    int rows;
    int columns;
    int rowStep;
    int columnStep = 1;

    StridedMatrix transposed() const { return {data, columns, rows, columnStep, rowStep}; }
};

enum class Activation { None, Relu };

/// The width of a right-hand matrix is a multiple of this.
constexpr int matrixWidthStep = 16;

/// `product = activation(left * right)`. Both spans hold one row after another, `width` entries each.
void multiply(const StridedMatrix& left, std::span<const float> right, int width, Activation activation,
              std::span<float> product);

/// `scores` holds a row for each of `biases`, as wide as `winners`: a multiple of `matrixWidthStep`. For each
/// column it gives the number, from 1, of the row whose score plus bias is highest. `leads` gets its lead
/// over the next row, times `leadScale` and up to 255.
void rankScores(std::span<const float> scores, std::span<const float> biases, float leadScale,
                std::span<std::uint8_t> winners, std::span<std::uint8_t> leads);

} // namespace swarmseg
