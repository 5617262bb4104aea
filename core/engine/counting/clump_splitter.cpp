#include "core/engine/counting/clump_splitter.h"

#include "core/engine/base/disjoint_sets.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/outlines/rings.h"

#include <Eigen/Core>
#include <opencv2/imgproc.hpp>

namespace swarmseg {

namespace {

// A pass is as deep as it lies below the lower of its two peaks, as a share of that peak.
constexpr double rippleDepth = 0.02;
constexpr double clearDepth = 0.15;
constexpr double depthAtTypicalSize = 0.13;
constexpr double leastDepth = 0.03;
constexpr double mostDepth = 0.5;

constexpr double smallestPart = 8;        // In pixels.
constexpr double smallestPartShare = 0.2; // Of the typical object, or of the other part if that is smaller.

} // namespace

Shapes ClumpSplitter::split(Shape clump)
{
    Shapes whole;
    if (isPlainlyOne(clump)) {
        whole.add(clump);
        return whole;
    }
    layOutCells(clump);
    raiseLandscape();
    findHills();
    findPasses();
    const auto [objectOfHill, count] = joinHills();

    std::vector<PixelRun> runs;
    std::vector<int> objectOfRun;
    for (const PixelRun run : clump) {
        int cell = cellOf(run.begin, run.y);
        for (int x = run.begin, cellEnd = x + step_ - (x - origin_.x) % step_; x < run.end;
             x = cellEnd, cellEnd += step_) {
            const int object = objectOfHill[hillOf_[cell++]];
            if (x == run.begin || object != objectOfRun.back()) {
                runs.push_back({run.y, x, x});
                objectOfRun.push_back(object);
            }
            runs.back().end = std::min(cellEnd, run.end);
        }
    }
    return {runs, objectOfRun, count};
}

bool ClumpSplitter::isPlainlyOne(Shape clump) const
{
    const auto area = static_cast<double>(areaOf(clump));
    if (options_.readiness == 0 || area < 2.5 * smallestPart) {
        return true;
    }
    // The steps of the pixels alone take this much from the solidity of a disc.
    const double slack = 0.01 + 0.9 / std::sqrt(area);
    return area < 1.5 * options_.typicalArea.value_or(area) &&
           solidityOf(clump) > 1 - slack / options_.readiness;
}

void ClumpSplitter::layOutCells(Shape clump)
{
    constexpr double thicknessForPairs = 20; // From there on, cells are two pixels wide.
    constexpr double maxEmptiness = 40;      // Or long slanted lines would each cost as much as the photo.
    const Box box = boxOf(clump);
    const auto area = static_cast<double>(areaOf(clump));
    const double thickness =
        std::min(area / static_cast<double>(clump.size()), std::sqrt(options_.typicalArea.value_or(area)));
    step_ = std::max(static_cast<int>(2 * std::sqrt(thickness / thicknessForPairs)),
                     1 + static_cast<int>(std::sqrt(1.0 * box.width * box.height / (maxEmptiness * area))));
    origin_ = {box.left, box.top};
    inside_.create((box.height - 1) / step_ + 3, (box.width - 1) / step_ + 3);
    inside_ = 0;
    inside_.copyTo(centred_);
    for (const PixelRun run : clump) {
        if (const int half = step_ / 2; (run.y - origin_.y) % step_ == half) {
            std::fill(centred_.data + cellOf(run.begin + step_ - 1 - half, run.y),
                      centred_.data + cellOf(run.end + step_ - 1 - half, run.y), 1);
        }
        std::fill(inside_.data + cellOf(run.begin, run.y), inside_.data + cellOf(run.end - 1, run.y) + 1, 1);
    }
    cells_.resize(inside_.total());
    int* next = cells_.data();
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        *next = cell;
        next += inside_.data[cell];
    }
    cells_.resize(next - cells_.data());
}

void ClumpSplitter::raiseLandscape()
{
    keepOpenCvOnThisThread();
    cv::distanceTransform(centred_, heights_, cv::DIST_L2, cv::DIST_MASK_5);
    brightness_.resize(heights_.cols);
    for (int row = 1; options_.contrast != nullptr && row + 1 < heights_.rows; ++row) {
        const Raster<std::uint16_t>& contrast = options_.contrast->values;
        const std::uint16_t* values =
            contrast.row(std::min(origin_.y + (row - 1) * step_ + step_ / 2, contrast.height() - 1));
        for (int column = 1; column + 1 < heights_.cols; ++column) {
            brightness_[column] =
                values[std::min(origin_.x + (column - 1) * step_ + step_ / 2, contrast.width() - 1)];
        }
        Eigen::Map<Eigen::ArrayXf>(heights_[row], heights_.cols) *=
            (1 + Eigen::Map<Eigen::ArrayXf>(brightness_.data(), heights_.cols)).sqrt();
    }
    // Against the ripples that a rough outline makes. A blur far wider than the clump would only take long.
    const double area =
        std::min(options_.typicalArea.value_or(0), 100.0 * inside_.size().area() * step_ * step_);
    const double sigma = options_.typicalArea ? 0.5 + 0.04 * std::sqrt(area) / step_ : 1;
    const int side = 2 * static_cast<int>(std::ceil(2 * sigma)) + 1;
    cv::GaussianBlur(heights_, heights_, {side, side}, sigma, sigma, cv::BORDER_CONSTANT);
    const std::span heights(heights_[0], heights_.total());
    std::ranges::transform(heights, std::span(inside_.data, heights.size()), heights.begin(),
                           [](float height, float isInside) { return (height + 1e-3F) * isInside; });
}

/// Each cell belongs to the hill that the steepest way up leads to.
void ClumpSplitter::findHills()
{
    const int width = inside_.cols;
    const float* heights = heights_[0];
    const int end = inside_.size().area() - width - 1;
    // Until it has a hill, a cell holds the highest one next to it, as a negative number. This loop is free
    // of branches, so the compiler makes it take several cells at once.
    hillOf_.resize(inside_.size().area());
    int* above = hillOf_.data();
    const std::array around{-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1};
    for (int cell = width + 1; cell < end; ++cell) {
        int way = 0;
        float top = heights[cell];
        for (const int offset : around) {
            const float height = heights[cell + offset];
            way += (offset - way) & -static_cast<int>(height > top);
            top = height > top ? height : top;
        }
        above[cell] = -cell - way;
    }
    hills_.clear();
    for (const int cell : cells_) {
        if (hillOf_[cell] == -cell) {
            hillOf_[cell] = static_cast<int>(hills_.size());
            hills_.push_back({heights[cell], 0});
        }
    }
    for (const int cell : cells_) {
        int hill = hillOf_[cell];
        while (hill < 0) {
            hill = hillOf_[-hill];
        }
        for (int on = cell; hillOf_[on] < 0;) {
            on = -std::exchange(hillOf_[on], hill);
        }
        hills_[hill].area += step_ * step_;
    }
}

void ClumpSplitter::findPasses()
{
    const int width = inside_.cols;
    const float* heights = heights_[0];
    passes_.clear();
    for (const int cell : hills_.size() > 1 ? std::span(cells_) : std::span<int>()) {
        for (const int other : {cell + 1, cell + width - 1, cell + width, cell + width + 1}) {
            if (inside_.data[other] == 0 || hillOf_[other] == hillOf_[cell]) {
                continue;
            }
            const auto [first, second] = std::minmax(hillOf_[cell], hillOf_[other]);
            const float height = std::min(heights[cell], heights[other]);
            if (!passes_.empty() && passes_.back().first == first && passes_.back().second == second) {
                passes_.back().height = std::max(passes_.back().height, height);
            } else {
                passes_.push_back({height, first, second});
            }
        }
    }
    std::ranges::stable_sort(passes_, std::greater(), &Pass::height);
}

bool ClumpSplitter::isOneObject(const Hill& first, const Hill& second, float pass) const
{
    const double depth = 1 - pass / std::min(first.peak, second.peak);
    if (!options_.typicalArea) {
        return depth < clearDepth;
    }
    // The more the two are too large for one object, the less of a neck it takes.
    const double size = (first.area + second.area) / *options_.typicalArea;
    const double needed = std::clamp(depthAtTypicalSize / (size * size), leastDepth, mostDepth);
    return depth * options_.readiness * options_.readiness < needed;
}

bool ClumpSplitter::isMereBulge(const Hill& hill, const Hill& beside) const
{
    // By the area beside it alone, the largest hill would swallow one neighbour after another.
    return hill.area < std::max(smallestPart,
                                smallestPartShare * std::min(beside.area, options_.typicalArea.value_or(0)));
}

std::pair<std::vector<int>, int> ClumpSplitter::joinHills()
{
    const auto hillCount = static_cast<DisjointSets::Index>(hills_.size());
    DisjointSets sets(hillCount);
    for (DisjointSets::Index hill = 0; hill < hillCount; ++hill) {
        sets.start(hill, 1);
    }
    const auto joinWhere = [&](const auto& belongTogether) {
        for (const Pass& pass : passes_) {
            const auto first = sets.find(pass.first);
            const auto second = sets.find(pass.second);
            if (first != second && belongTogether(hills_[first], hills_[second], pass.height)) {
                const Hill both{std::max(hills_[first].peak, hills_[second].peak),
                                hills_[first].area + hills_[second].area};
                hills_[sets.unite(first, second)] = both;
            }
        }
    };
    // Ripples first, so that the hills have their whole area when that comes to matter.
    joinWhere([&](const Hill& first, const Hill& second, float pass) {
        return pass > (1 - rippleDepth) * std::min(first.peak, second.peak);
    });
    joinWhere(std::bind_front(&ClumpSplitter::isOneObject, this));
    joinWhere([&](const Hill& first, const Hill& second, float /*pass*/) {
        return isMereBulge(first, second) || isMereBulge(second, first);
    });

    std::vector<int> objectOfHill(hillCount);
    int count = 0;
    for (DisjointSets::Index hill = 0; hill < hillCount; ++hill) {
        objectOfHill[hill] = sets.find(hill) == hill ? count++ : objectOfHill[sets.find(hill)];
    }
    return {objectOfHill, count};
}

} // namespace swarmseg
