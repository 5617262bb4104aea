#pragma once

#include "core/engine/counting/contrast.h"
#include "core/engine/image/shapes.h"

#include <opencv2/core.hpp>

namespace swarmseg {

/// Parts touching objects by a watershed. The landscape is each pixel's distance from the outside, lowered
/// where the pixel is dim, so objects are hills and both a neck and a dark seam make a pass between them.
///
/// It keeps its memory from clump to clump, so each thread needs its own.
class ClumpSplitter {
public:
    struct Options {
        double readiness = 1;                   ///< See `ObjectRules::splitting`.
        std::optional<double> typicalArea = {}; ///< Without it, only clear necks are cut.
        const Contrast* contrast = nullptr;     ///< Without it, only the outline counts.
    };

    explicit ClumpSplitter(Options options) : options_(options) {}

    /// The clump must be connected. Every one of its pixels is in just one of the parts.
    Shapes split(Shape clump);

private:
    struct Hill {
        float peak;
        double area; ///< In pixels.
    };

    struct Pass {
        float height;
        int first;
        int second;
    };

    bool isPlainlyOne(Shape clump) const;
    void layOutCells(Shape clump);
    void raiseLandscape();
    void findHills();
    void findPasses();
    bool isOneObject(const Hill& first, const Hill& second, float pass) const;
    bool isMereBulge(const Hill& hill, const Hill& beside) const;
    /// Gives the object of each hill, and how many there are.
    std::pair<std::vector<int>, int> joinHills();
    int cellOf(int x, int y) const
    {
        return ((y - origin_.y) / step_ + 1) * inside_.cols + (x - origin_.x) / step_ + 1;
    }

    Options options_;
    cv::Point origin_;
    int step_ = 1;      ///< Pixels along a cell. The thicker a clump, the less detail it needs.
    cv::Mat1b inside_;  ///< The cells that hold any of the clump, with a margin of one.
    cv::Mat1b centred_; ///< Those that have it at their centre. They keep small gaps open.
    cv::Mat1f heights_;
    std::vector<float> brightness_; ///< Along one row.
    std::vector<int> cells_;        ///< Those inside.
    std::vector<int> hillOf_;
    std::vector<Hill> hills_;
    std::vector<Pass> passes_;
};

} // namespace swarmseg
