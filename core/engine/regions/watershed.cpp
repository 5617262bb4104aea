// Meyer's flooding of the colour gradient, from the calmest pixel of each cell of a grid. The grid bounds the
// number of pieces, whatever the photo shows.
#include "core/engine/regions/watershed.h"

#include <cmath>
#include <limits>
#include <vector>

namespace swarmseg {
namespace {

class Flood {
public:
    Flood(const Photo& photo, const Cues& cues)
        : photo_(photo),
          cues_(cues),
          levels_((levelsPerRoot * cues.gradient.sqrt()).min(highest - 1)),
          pieces_{{photo.width(), photo.height()}, 0},
          reached_(cues.gradient.size())
    {
        std::ranges::fill(pieces_.map.pixels(), 0);
        // Crossed last, and only to get to an island that has no marker of its own.
        forEachLeftOut([&](int x, int y) { levels_(y, x) = highest; });
    }

    void addMarker(int left, int top, const MarkerGrid& grid)
    {
        const int side = grid.cellSide;
        int y = 0;
        int x = 0;
        const float level = levels_
                                .block(top, left, std::min(side, photo_.height() - top),
                                       std::min(side, photo_.width() - left))
                                .minCoeff(&y, &x);
        // A marker on the slope of an edge would make a sliver.
        if (level < highest && level <= around(left + x, top + y).minCoeff() + grid.slack) {
            pieces_.map.row(top + y)[left + x] = static_cast<std::uint16_t>(++pieces_.count);
            reach((top + y) * photo_.width() + left + x, 0);
        }
    }

    Pieces rise() &&
    {

        for (int level = 0; level <= highest; ++level) {
            // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile
            for (std::size_t next = 0; next < queues_[level].size(); ++next) {
                cover(queues_[level][next], level);
            }
        }
        forEachLeftOut([&](int x, int y) { pieces_.map.row(y)[x] = 0; });
        return std::move(pieces_);
    }

private:
    static constexpr int highest = 255;
    /// Levels follow the square root of the gradient, so that faint edges are told apart finely.
    static constexpr float levelsPerRoot = 32;

    template <typename Work>
    void forEachLeftOut(const Work& work) const
    {
        for (int y = 0; y < photo_.coverage().height(); ++y) {
            for (int x = 0; x < photo_.width(); ++x) {
                if (!photo_.counts(x, y)) {
                    work(x, y);
                }
            }
        }
    }

    Eigen::Block<const Field> around(int x, int y) const
    {
        const int left = std::max(x - 1, 0);
        const int top = std::max(y - 1, 0);
        return levels_.block(top, left, std::min(y + 2, photo_.height()) - top,
                             std::min(x + 2, photo_.width()) - left);
    }

    void reach(int pixel, int level)
    {
        reached_[pixel] = 1;
        queues_[std::max(level, static_cast<int>(levels_(pixel)))].push_back(pixel);
    }

    float distance(int first, int second) const
    {
        float sum = 0;
        for (const Field& channel : cues_.lab) {
            sum += (channel(first) - channel(second)) * (channel(first) - channel(second));
        }
        return sum;
    }

    /// On a ridge, the pixel joins the side that has its colour.
    void cover(int pixel, int level)
    {
        const int width = photo_.width();
        const int x = pixel % width;
        const auto map = pieces_.map.pixels();
        int like = pixel;
        for (const int next : {x > 0 ? pixel - 1 : pixel, x + 1 < width ? pixel + 1 : pixel,
                               pixel >= width ? pixel - width : pixel,
                               pixel + width < std::ssize(map) ? pixel + width : pixel}) {
            if (reached_[next] == 0) {
                reach(next, level);
            } else if (map[next] != 0 && map[next] != map[like] &&
                       (map[like] == 0 || distance(pixel, next) < distance(pixel, like))) {
                like = next;
            }
        }
        map[pixel] = map[like];
    }

    const Photo& photo_;
    const Cues& cues_;
    Field levels_;
    Pieces pieces_;
    std::vector<std::uint8_t> reached_;
    std::array<std::vector<int>, highest + 1> queues_;
};

} // namespace

MarkerGrid MarkerGrid::suiting(const Photo& photo)
{
    constexpr int usualCells = 3800;
    return {static_cast<int>(std::sqrt(photo.countedPixels() / usualCells))};
}

Pieces watershed(const Photo& photo, const Cues& cues, MarkerGrid grid)
{
    constexpr int mostCells = 16'000;
    grid.cellSide = std::max(grid.cellSide, 2);
    while ((photo.width() / grid.cellSide + 1) * (photo.height() / grid.cellSide + 1) > mostCells) {
        ++grid.cellSide;
    }
    Flood flood(photo, cues);
    for (int top = 0; top < photo.height(); top += grid.cellSide) {
        for (int left = 0; left < photo.width(); left += grid.cellSide) {
            flood.addMarker(left, top, grid);
        }
    }
    return std::move(flood).rise();
}

} // namespace swarmseg
