#include "core/engine/selection/piece_graph.h"

#include "core/engine/regions/merging.h"
#include "core/engine/regions/watershed.h"
#include "core/engine/selection/palette.h"
#include "core/engine/selection/weights.h"

#include <tbb/parallel_invoke.h>

#include <bit>
#include <queue>

namespace swarmseg {
namespace {

using Colors = Eigen::Matrix<float, Eigen::Dynamic, 3>;

/// From Lab, with hue counting as it does in selecting.
Eigen::RowVector3f weightedLab(const Cues& cues, int x, int y)
{
    return {cues.lab[0](y, x), weights::hue * cues.lab[1](y, x), weights::hue * cues.lab[2](y, x)};
}

/// The mean colour of each label, by the label.
template <typename Label>
Colors meanColorsOf(const Raster<Label>& labels, int count, const Cues& cues)
{
    Colors sums = Colors::Zero(count + 1, 3);
    std::vector<float> sizes(count + 1);
    for (int y = 0; y < labels.height(); ++y) {
        for (int x = 0; x < labels.width(); ++x) {
            sums.row(labels.row(y)[x]) += weightedLab(cues, x, y);
            ++sizes[labels.row(y)[x]];
        }
    }
    return sums.array().colwise() / Eigen::ArrayXf::Map(sizes.data(), count + 1).max(1);
}

Eigen::MatrixXf likenessAmong(const Colors& colors)
{
    constexpr float farthest = 20; // Beyond this the products would be denormal, and slow.
    Eigen::MatrixXf likeness(colors.rows(), colors.rows());
    for (Eigen::Index j = 0; j < colors.rows(); ++j) {
        const Eigen::ArrayXf distances = (colors.rowwise() - colors.row(j)).rowwise().squaredNorm();
        likeness.col(j) = (-(distances / weights::clusterSpread).min(farthest)).exp();
        likeness.col(j) /= likeness.col(j).sum();
    }
    return likeness;
}

void measurePieces(PieceGraph& graph, int count, int clusterCount)
{
    graph.area = graph.x = graph.y = graph.frameLength = PerPiece::Zero(count + 1);
    Field inCluster = Field::Zero(count + 1, clusterCount);
    graph.textureShares = Eigen::MatrixXf::Zero(count + 1, Cues::textureLevels);
    for (int y = 0; y < graph.height(); ++y) {
        const std::uint16_t* row = graph.map.row(y);
        for (int x = 0; x < graph.width(); ++x) {
            if (const int piece = row[x]) {
                ++graph.area[piece];
                graph.x[piece] += static_cast<float>(x);
                graph.y[piece] += static_cast<float>(y);
                ++inCluster(piece, graph.clusters.row(y)[x] - 1);
                ++graph.textureShares(piece, static_cast<int>(graph.cues.texture(y, x)));
            }
        }
        ++graph.frameLength[row[0]];
        ++graph.frameLength[row[graph.width() - 1]];
    }
    for (int x = 0; x < graph.width(); ++x) {
        ++graph.frameLength[graph.map.row(0)[x]];
        graph.frameLength[graph.map.row(graph.height() - 1)[x]] += weights::bottomOfFrame;
    }
    graph.frameLength[0] = 0;
    const PerPiece divisor = graph.area.max(1);
    graph.x /= divisor;
    graph.y /= divisor;
    graph.textureShares.array().colwise() /= divisor;
    inCluster.colwise() /= divisor;
    graph.clusterShares = inCluster.matrix().sparseView();
}

/// Returns the border cue, summed along each.
std::vector<float> findBorders(PieceGraph& graph)
{
    graph.neighbours.resize(graph.size());
    std::vector<float> strengths;
    const auto add = [&](int x, int y, int nextX, int nextY) {
        const int own = graph.map.row(y)[x];
        const int other = graph.map.row(nextY)[nextX];
        if (own == other || own == 0 || other == 0) {
            return;
        }
        const auto known = std::ranges::find(graph.neighbours[own], other, &PieceGraph::Neighbour::piece);
        const int index =
            known != graph.neighbours[own].end() ? known->border : static_cast<int>(strengths.size());
        if (index == std::ssize(strengths)) {
            graph.neighbours[own].push_back({other, index});
            graph.neighbours[other].push_back({own, index});
            graph.borders.push_back({own, other});
            strengths.push_back(0);
        }
        ++graph.borders[index].length;
        strengths[index] += std::max(graph.cues.border(y, x), graph.cues.border(nextY, nextX));
    };
    for (int y = 0; y < graph.height(); ++y) {
        for (int x = 0; x < graph.width(); ++x) {
            add(x, y, std::min(x + 1, graph.width() - 1), y);
            add(x, y, x, std::min(y + 1, graph.height() - 1));
        }
    }
    return strengths;
}

/// Tells at what cost two pieces come into one region. It is a union-find that is never flattened, so each
/// link keeps the moment at which it was made.
class MergeTree {
public:
    MergeTree(int size, std::vector<Merge> merges)
        : merges_(std::move(merges)), parents_(size), moments_(size, merges_.size())
    {
        std::ranges::iota(parents_, 0);
        std::vector<int> sizes(size, 1);
        for (std::size_t moment = 0; moment < merges_.size(); ++moment) {
            const auto [small, large] =
                std::ranges::minmax({rootOf(merges_[moment].first), rootOf(merges_[moment].second)}, {},
                                    [&](int root) { return std::pair(sizes[root], root); });
            parents_[small] = large;
            sizes[large] += sizes[small];
            moments_[small] = moment;
        }
    }

    /// They must be neighbours.
    float costOfJoining(int first, int second) const
    {
        std::size_t moment = 0;
        while (first != second) {
            int& earlier = moments_[first] < moments_[second] ? first : second;
            moment = moments_[earlier];
            earlier = parents_[earlier];
        }
        return merges_[moment].cost;
    }

private:
    int rootOf(int piece) const
    {
        while (parents_[piece] != piece) {
            piece = parents_[piece];
        }
        return piece;
    }

    std::vector<Merge> merges_;
    std::vector<int> parents_;
    std::vector<std::size_t> moments_;
};

void weighBorders(PieceGraph& graph, const std::vector<float>& strengths, const MergeTree& tree)
{
    const Colors colors = meanColorsOf(graph.map, graph.size() - 1, graph.cues);
    for (std::size_t index = 0; index < strengths.size(); ++index) {
        PieceGraph::Border& border = graph.borders[index];
        const float cost = tree.costOfJoining(border.first, border.second) + 1e-6F;
        const float colorDistance = (colors.row(border.first) - colors.row(border.second)).norm();
        border.span = std::hypot(graph.x[border.first] - graph.x[border.second],
                                 graph.y[border.first] - graph.y[border.second]);
        border.height = 1 / (1 + std::pow(weights::middleMergeCost / cost, weights::heightSteepness));
        border.crossingCost = weights::crossingHeight * border.height * std::sqrt(border.height) +
                              weights::crossingColor * colorDistance;
        const float weakness = weights::weakeningHeight * border.height +
                               weights::weakeningColor * colorDistance +
                               weights::weakeningCue * strengths[index] / border.length;
        border.hold = border.length * (std::exp(-weakness) + weights::minimumHold);
    }
}

} // namespace

PieceGraph::PieceGraph(const Photo& picture)
    : unit(std::max(
          1.0F, std::sqrt(static_cast<float>(picture.colors().pixels().size()) / weights::referencePixels))),
      counted(countedPixelsOf(picture))
{
    Pieces pieces{};
    Palette fine;
    Palette coarse;
    tbb::parallel_invoke(
        [&] {
            cues = cuesOf(picture);
            const int shorterSide = std::min(picture.width(), picture.height());
            const int side =
                std::min(shorterSide / 24, static_cast<int>(std::lround(weights::pieceSide * unit)));
            pieces = watershed(picture, cues, {side, weights::markerSlack});
        },
        [&] {
            fine = paletteOf(picture, weights::colorClusters);
            coarse = paletteOf(picture, weights::mergingClusters);
        });
    clusters = std::move(fine.labels);
    map = {picture.width(), picture.height()};
    std::ranges::copy(pieces.map.pixels(), map.row(0));

    std::vector<Merge> merges;
    std::vector<float> strengths;
    tbb::parallel_invoke([&] { merges = mergePieces(pieces, cues, coarse.labels, coarse.count); },
                         [&] {
                             clusterLikeness = likenessAmong(
                                 meanColorsOf(clusters, fine.count, cues).bottomRows(fine.count));
                             measurePieces(*this, pieces.count, fine.count);
                             strengths = findBorders(*this);
                         });
    weighBorders(*this, strengths, MergeTree(size(), std::move(merges)));
}

PerPiece PieceGraph::sharesIn(const Mask& mask) const
{
    std::vector<int> inside(size());
    mask.forEachPixel([&](int column, int row) { ++inside[map.row(row)[column]]; });
    inside[0] = 0;
    return Eigen::Map<Eigen::ArrayXi>(inside.data(), size()).cast<float>() / area.max(1);
}

Mask PieceGraph::pixelsOf(const PerPiece& chosen) const
{
    const Eigen::Array<std::uint8_t, Eigen::Dynamic, 1> shades =
        255 * (chosen > 0.5F && area > 0).cast<std::uint8_t>();
    std::vector<std::uint8_t> pixels(width());
    return {{0, height()}, [&](int row, Mask::Row& runs) {
                std::transform(map.row(row), map.row(row) + width(), pixels.begin(),
                               [&](int piece) { return shades[piece]; });
                findRuns(pixels, 0, runs);
            }};
}

PerPiece PieceGraph::distancesFrom(PerPiece start, float costOfPixel) const
{
    // Dijkstra's algorithm. Floats that are not negative sort as their bits do, so an entry is one integer.
    PerPiece& distances = start;
    const auto entryOf = [&](int piece) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(distances[piece])} << 32U | piece;
    };
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> nearest;
    for (int piece = 1; piece < size(); ++piece) {
        if (distances[piece] < unreached) {
            nearest.push(entryOf(piece));
        }
    }
    while (!nearest.empty()) {
        const std::uint64_t entry = nearest.top();
        const auto from = static_cast<int>(entry & 0xFFFFU);
        nearest.pop();
        if (entry != entryOf(from)) {
            continue;
        }
        for (const auto [piece, border] : neighbours[from]) {
            const float distance =
                distances[from] + borders[border].crossingCost + costOfPixel * borders[border].span;
            if (distance < distances[piece]) {
                distances[piece] = distance;
                nearest.push(entryOf(piece));
            }
        }
    }
    return start;
}

PerPiece PieceGraph::connected(const PerPiece& chosen, const PerPiece& seeds) const
{
    PerPiece reached = (chosen > 0 && seeds > 0).cast<float>();
    std::vector<int> open;
    for (int piece = 1; piece < size(); ++piece) {
        if (reached[piece] > 0) {
            open.push_back(piece);
        }
    }
    while (!open.empty()) {
        const int from = open.back();
        open.pop_back();
        for (const Neighbour& next : neighbours[from]) {
            if (chosen[next.piece] > 0 && reached[next.piece] == 0) {
                reached[next.piece] = 1;
                open.push_back(next.piece);
            }
        }
    }
    return reached;
}

} // namespace swarmseg
