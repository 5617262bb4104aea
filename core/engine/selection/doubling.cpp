#include "core/engine/selection/doubling.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"

#include <Eigen/Core>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// The neighbours of a coarse pixel lie within this many columns and rows.
constexpr int neighbourReach = 2;
constexpr int neighbourSide = 2 * neighbourReach + 1;
/// How much a neighbour counts along one axis, for the first of the two fine pixels in a coarse one. For the
/// second it is mirrored. They add up to 1.
constexpr std::array<float, neighbourSide> smoothing{0.04F, 0.32F, 0.47F, 0.16F, 0.01F};
/// How much the smooth shape counts against colour.
constexpr float shapeWeight = 7;
/// A difference in colour whose square is below this is noise.
constexpr float noiseVariance = 60;

Eigen::Vector3f vectorOf(Color color)
{
    return Eigen::Map<const Eigen::Vector3<std::uint8_t>>(color.data()).cast<float>();
}

/// The colours of the neighbours on one side.
struct SideColors {
    float count = 0;
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    float squares = 0;

    void add(const Eigen::Vector3f& color)
    {
        ++count;
        sum += color;
        squares += color.squaredNorm();
    }
    Eigen::Vector3f mean() const { return sum / count; }
    float scatter() const { return squares - sum.squaredNorm() / count; }
};

/// Doubles some rows of a mask.
class Doubler {
public:
    Doubler(const Mask& mask, const Photo& coarse, const Photo& fine, const cv::Rect& window)
        : coarse_(coarse),
          fine_(fine),
          window_(window),
          around_(padded(window, neighbourReach)),
          inside_(pixelsOf(mask, around_))
    {
    }

    /// Decides the four fine pixels of a coarse one, in two rows that begin at the window's left.
    void decide(int x, int y, const std::array<std::span<std::uint8_t>, 2>& rows, const cv::Rect& known) const
    {
        std::array<SideColors, 2> sides;
        Eigen::Matrix<float, neighbourSide, neighbourSide> shape;
        for (int row = 0; row < neighbourSide; ++row) {
            const int atY = std::clamp(y + row - neighbourReach, known.y, known.br().y - 1);
            for (int column = 0; column < neighbourSide; ++column) {
                const int atX = std::clamp(x + column - neighbourReach, known.x, known.br().x - 1);
                const int side = inside_(atY - around_.y, atX - around_.x) / 255;
                shape(row, column) = static_cast<float>(side) - 0.5F;
                sides[side].add(vectorOf(coarse_.colors().row(atY)[atX]));
            }
        }
        // Linear discriminant analysis: the log odds of the two sides rise along the line between their
        // means.
        const Eigen::Vector3f middle = (sides[0].mean() + sides[1].mean()) / 2;
        const float variance =
            (sides[0].scatter() + sides[1].scatter()) / (neighbourSide * neighbourSide) + noiseVariance;
        const Eigen::Vector3f slope = (sides[1].mean() - sides[0].mean()) / variance;

        Eigen::Matrix<float, neighbourSide, 2> kernels;
        kernels.col(0) = Eigen::Map<const Eigen::Vector<float, neighbourSide>>(smoothing.data());
        kernels.col(1) = kernels.col(0).reverse();
        const Eigen::Matrix2f smooth = shapeWeight * kernels.transpose() * shape * kernels;
        for (int down = 0; down < std::min(2, fine_.height() - 2 * y); ++down) {
            for (int across = 0; across < std::min(2, fine_.width() - 2 * x); ++across) {
                const float byColor =
                    slope.dot(vectorOf(fine_.colors().row(2 * y + down)[2 * x + across]) - middle);
                rows[down][2 * (x - window_.x) + across] = smooth(down, across) + byColor > 0 ? 255 : 0;
            }
        }
    }

private:
    const Photo& coarse_;
    const Photo& fine_;
    cv::Rect window_;
    cv::Rect around_;
    cv::Mat1b inside_;
};

} // namespace

Mask doubled(const Mask& mask, const Photo& coarse, const Photo& fine, const cv::Rect& window)
{
    constexpr int bandHeight = 32;
    const Mask whole = maskOf(window);
    const Mask border = dilated(mask & whole, 1) & dilated(whole - mask, 1) & whole;
    const Mask enlarged = enlargedFrom(1, mask);
    std::vector<Mask::Row> rows(std::size_t{2} * window.height);
    tbb::parallel_for(window.y, window.br().y, bandHeight, [&](int top) {
        const cv::Rect band = cv::Rect(window.x, top, window.width, bandHeight) & window;
        const Doubler doubler(mask, coarse, fine, band);
        cv::Mat1b pixels(2, 2 * window.width);
        const std::array pair{std::span(pixels[0], pixels.cols), std::span(pixels[1], pixels.cols)};
        for (int y = top; y < band.br().y; ++y) {
            for (int down = 0; down < 2; ++down) {
                std::ranges::fill(pair[down], 0);
                paintRow<std::uint8_t>(enlarged, 2 * y + down, 2 * window.x, pair[down], 255);
            }
            for (const Interval run : border.row(y)) {
                for (int x = run.begin; x < run.end; ++x) {
                    doubler.decide(x, y, pair, window);
                }
            }
            for (int down = 0; down < 2; ++down) {
                findRuns(pair[down], 2 * window.x, rows[2 * (y - window.y) + down]);
            }
        }
    });
    return Mask({2 * window.y, 2 * window.br().y},
                [&](int y, Mask::Row& row) { row.swap(rows[y - 2 * window.y]); }) &
           Mask(Box{0, 0, fine.width(), fine.height()});
}

} // namespace swarmseg
