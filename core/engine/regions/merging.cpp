// Two neighbours are cheap to merge if they have the same colours and texture, if their border is weak, if
// they are small, and if one embraces the other.
#include "core/engine/regions/merging.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

namespace swarmseg {
namespace {

/// How much a difference in texture adds to one in colour, and the difference in colour at which half of
/// that is added. Texture never counts alone, or the rim of a flat shape would pass for a busy region.
constexpr float textureWeight = 1.8F;
constexpr float textureOnset = 0.4F;
/// What even regions that look the same differ by, so that a strong border between them still costs.
constexpr float minimumUnlikeness = 0.0125F;
/// A region smaller than this fraction of the photo is more likely a sliver along an edge, however stark.
constexpr float sliversInPhoto = 1000;

/// The most that a difference in pattern costs, and the squared distance of two textures that costs half.
constexpr float patternWeight = 60;
constexpr float halfSquaredPatternDistance = 5500;
/// Sides whose histograms differ this much are told apart by those, so their patterns count only half.
constexpr float halfPatternUnlikeness = 0.25F;
/// Between these mean texture levels, a region begins to have a pattern.
constexpr float flatLevel = 0.5F;
constexpr float patternedLevel = 2;

class RegionGraph {
public:
    RegionGraph(const Pieces& pieces, const Cues& cues, const LabelMap& clusters, int k,
                std::vector<RegionTexture> textures)
        : regions_(pieces.count + 1),
          textures_(std::move(textures)),
          counts_(Field::Zero(pieces.count + 1, k + Cues::textureLevels)),
          roots_(counts_)
    {
        const PieceMap& map = pieces.map;
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) {
                if (const int piece = map.row(y)[x]) {
                    ++counts_(piece, clusters.row(y)[x] - 1);
                    ++counts_(piece, k + static_cast<int>(cues.texture(y, x)));
                    addPixel(pieces, cues, x, y);
                }
            }
        }
        for (Border& border : borders_) {
            const auto [first, second] = border.sides;
            border.textureStep =
                textures_.empty() ? 0
                                  : border.length * (textures_[first].mean - textures_[second].mean).norm();
        }
        for (int piece = 1; piece <= pieces.count; ++piece) {
            area_ += regions_[piece].area;
            normalise(piece);
        }
    }

    std::vector<Merge> mergeAll()
    {
        for (int index = 0; index < std::ssize(borders_); ++index) {
            price(index);
        }
        std::vector<Merge> merges;
        while (!cheapest_.empty()) {
            const auto [cost, index] = cheapest_.top();
            cheapest_.pop();
            if (Border& border = borders_[index]; border.length > 0 && border.cost == cost) {
                merges.push_back({border.pieces[0], border.pieces[1],
                                  merges.empty() ? cost : std::max(cost, merges.back().cost)});
                dissolve(border);
            }
        }
        return merges;
    }

private:
    struct Region {
        float area = 0;
        float outline = 0;
        float textureLevels = 0; ///< Summed over its pixels.
        std::vector<int> borders;
        int borderWithMerged = -1; ///< Only while `dissolve` works.
    };

    struct Border {
        std::array<int, 2> sides;
        std::array<std::uint16_t, 2> pieces;
        float length = 0;      ///< 0 once it is gone.
        float strength = 0;    ///< Summed over the length.
        float textureStep = 0; ///< Likewise: how far the textures of the pieces on its sides differ.
        float cost = 0;

        int across(int from) const { return sides[0] + sides[1] - from; }
    };

    void addPixel(const Pieces& pieces, const Cues& cues, int x, int y)
    {
        const PieceMap& map = pieces.map;
        const std::uint16_t own = map.row(y)[x];
        ++regions_[own].area;
        regions_[own].textureLevels += cues.texture(y, x);
        for (const auto& [nextX, nextY] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            const bool inside = nextX >= 0 && nextX < map.width() && nextY >= 0 && nextY < map.height();
            const std::uint16_t other = inside ? map.row(nextY)[nextX] : 0;
            regions_[own].outline += other != own ? 1 : 0;
            if (other > own && pieces.shareAnIsland(own, other)) {
                Border& border = borderBetween(own, other);
                ++border.length;
                // The cues are blurred, so an edge nearby shows even between pixels of one colour.
                const bool differ = std::ranges::any_of(
                    cues.lab, [&](const Field& channel) { return channel(y, x) != channel(nextY, nextX); });
                border.strength += differ ? std::max(cues.border(y, x), cues.border(nextY, nextX)) : 0;
            }
        }
    }

    Border& borderBetween(std::uint16_t first, std::uint16_t second)
    {
        for (const int index : regions_[first].borders) {
            if (std::cmp_equal(borders_[index].sides[1], second)) {
                return borders_[index];
            }
        }
        regions_[first].borders.push_back(static_cast<int>(borders_.size()));
        regions_[second].borders.push_back(static_cast<int>(borders_.size()));
        return borders_.emplace_back(Border{{first, second}, {first, second}});
    }

    void normalise(int region)
    {
        roots_.row(region) = (counts_.row(region) / std::max(regions_[region].area, 1.0F)).sqrt();
    }

    /// For patterns that have much the same colours and roughness, and no edge between them. `unlikeness` is
    /// that of the histograms.
    float costOfPatterns(const Border& border, float unlikeness) const
    {
        if (textures_.empty()) {
            return 0;
        }
        const auto [first, second] = border.sides;
        const float level = std::min(regions_[first].textureLevels / regions_[first].area,
                                     regions_[second].textureLevels / regions_[second].area);
        const float patterned = std::clamp((level - flatLevel) / (patternedLevel - flatLevel), 0.0F, 1.0F);
        // A lawn changes little by little with the distance, and has no step anywhere. The pieces along a
        // real border straddle it, and so show only half of its step.
        const float distance = std::min((textures_[first].mean - textures_[second].mean).norm(),
                                        2 * border.textureStep / border.length);
        const auto fading = [](float ratio) { return 1 / (1 + ratio * ratio); };
        return patternWeight * patterned * (1 - fading(distance * distance / halfSquaredPatternDistance)) *
               fading(unlikeness / halfPatternUnlikeness);
    }

    void price(int index)
    {
        Border& border = borders_[index];
        const Region& first = regions_[border.sides[0]];
        const Region& second = regions_[border.sides[1]];
        // Squared Hellinger distances.
        const auto products = roots_.row(border.sides[0]) * roots_.row(border.sides[1]);
        const float colors = std::max(0.0F, 1 - products.head(products.size() - Cues::textureLevels).sum());
        const float textures = 1 - products.tail(Cues::textureLevels).sum();
        const float unlikeness = colors * (1 + textureWeight * textures / (colors + textureOnset));
        const float strength = border.strength / border.length;
        const float size = first.area / area_ * second.area / (first.area + second.area) *
                           std::sqrt((first.area + second.area) / area_);
        const float embrace = border.length / std::min(first.outline, second.outline);
        const float substance = std::min(1.0F, sliversInPhoto * std::min(first.area, second.area) / area_);
        const float cost = (unlikeness + minimumUnlikeness) * strength * strength * strength;
        border.cost = substance * (cost + costOfPatterns(border, unlikeness)) * std::sqrt(size / embrace);
        cheapest_.emplace(border.cost, index);
    }

    void dissolve(Border& border)
    {
        const auto [kept, gone] = border.sides;
        Region& merged = regions_[kept];
        merged.area += regions_[gone].area;
        merged.outline += regions_[gone].outline - 2 * std::exchange(border.length, 0);
        merged.textureLevels += regions_[gone].textureLevels;
        counts_.row(kept) += counts_.row(gone);
        if (!textures_.empty()) {
            textures_[kept].absorb(textures_[gone]);
        }
        normalise(kept);

        const auto isGone = [&](int index) { return borders_[index].length == 0; };
        std::erase_if(merged.borders, isGone);
        std::erase_if(regions_[gone].borders, isGone);
        for (const int index : merged.borders) {
            regions_[borders_[index].across(kept)].borderWithMerged = index;
        }
        for (const int index : regions_[gone].borders) {
            Border& moved = borders_[index];
            if (const int twin = regions_[moved.across(gone)].borderWithMerged; twin >= 0) {
                borders_[twin].pieces =
                    borders_[twin].length < moved.length ? moved.pieces : borders_[twin].pieces;
                borders_[twin].length += std::exchange(moved.length, 0);
                borders_[twin].strength += moved.strength;
                borders_[twin].textureStep += moved.textureStep;
            } else {
                moved.sides = {kept, moved.across(gone)};
                merged.borders.push_back(index);
            }
        }
        for (const int index : merged.borders) {
            regions_[borders_[index].across(kept)].borderWithMerged = -1;
            price(index);
        }
    }

    std::vector<Region> regions_;
    std::vector<RegionTexture> textures_;
    std::vector<Border> borders_;
    Field counts_; ///< For each region, its histogram of clusters and then that of texture levels.
    Field roots_;  ///< Their square roots, as shares.
    float area_ = 0;
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> cheapest_;
};

} // namespace

std::vector<Merge> mergePieces(const Pieces& pieces, const Cues& cues, const LabelMap& clusters, int k,
                               std::vector<RegionTexture> textures)
{
    return RegionGraph(pieces, cues, clusters, k, std::move(textures)).mergeAll();
}

} // namespace swarmseg
