#include "core/engine/cleanup/specks.h"

#include "core/engine/base/disjoint_sets.h"
#include "core/engine/base/errors.h"

#include <atomic>
#include <limits>
#include <numeric>
#include <tbb/parallel_for.h>
#include <utility>

namespace swarmseg {
namespace {

/// The patches of a label map, as sets of runs: pixels in a row that have the same label.
template <typename Label>
class Patches {
public:
    Patches(Raster<Label>& labels, const SpeckRule& rule, std::stop_token cancel)
        : map_(labels),
          rule_(rule),
          cancel_(std::move(cancel)),
          firstOfRow_(labels.height() + 1),
          minimumSize_(rule.minimumSize)
    {
        forEachRow([&](int y) {
            const Label* row = map_.row(y);
            firstOfRow_[y + 1] =
                std::inner_product(row + 1, row + map_.width(), row, 1U, std::plus(), std::not_equal_to());
        });
        std::partial_sum(firstOfRow_.begin(), firstOfRow_.end(), firstOfRow_.begin());
        const Index count = firstOfRow_.back();
        ends_ = Buffer<int>(count);
        labels_ = Buffer<Label>(count);
        choices_ = Buffer<std::uint64_t>(count);
        sets_ = DisjointSets(count);
        forEachRow([&](int y) { findRuns(y); });
        connect();
        if (rule.allButLargest) {
            favourTheLargest();
        }
    }

    /// False if there was no speck with a neighbour.
    bool absorbOnce()
    {
        sets_.flatten();
        forEachRow([&](int y) { chooseNeighbours(y); });
        bool any = false;
        for (Index index = 0; index < choices_.size(); ++index) {
            if (choices_[index] != noChoice) {
                absorb(sets_.find(index),
                       sets_.find(static_cast<Index>(std::exchange(choices_[index], noChoice))));
                any = true;
            }
        }
        return any;
    }

    void paint()
    {
        forEachRow([&](int y) {
            Label* row = map_.row(y);
            for (Index index = firstOfRow_[y]; index < firstOfRow_[y + 1]; ++index) {
                if (const Label label = labels_[sets_.parent(index)]; label != row[ends_[index] - 1]) {
                    std::fill(row + beginOf(index, y), row + ends_[index], label);
                }
            }
        });
    }

private:
    using Index = DisjointSets::Index;
    static constexpr std::uint64_t noChoice = std::numeric_limits<std::uint64_t>::max();

    template <typename Work>
    void forEachRow(const Work& work) const
    {
        tbb::parallel_for(0, map_.height(), [&](int y) {
            throwIfCancelled(cancel_);
            work(y);
        });
    }

    int beginOf(Index index, int y) const { return index == firstOfRow_[y] ? 0 : ends_[index - 1]; }
    bool isFree(Label label) const { return label != 0 && (rule_.fixed.empty() || !rule_.fixed[label]); }
    bool isSpeck(Index root) const { return sets_.size(root) < minimumSize_; }

    void findRuns(int y)
    {
        const Label* row = map_.row(y);
        const int width = map_.width();
        int* end = &ends_[firstOfRow_[y]];
        for (int x = 1; x < width; ++x) { // Free of branches, which speckle would defeat.
            *end = x;
            end += row[x] != row[x - 1] ? 1 : 0;
        }
        *end = width;
        for (Index index = firstOfRow_[y]; index < firstOfRow_[y + 1]; ++index) {
            labels_[index] = row[ends_[index] - 1];
            choices_[index] = noChoice;
            sets_.start(index, ends_[index] - beginOf(index, y));
        }
    }

    /// Bands share no set until their seams are closed.
    void connect()
    {
        constexpr int bandHeight = 64;
        tbb::parallel_for(0, map_.height(), bandHeight, [&](int top) {
            throwIfCancelled(cancel_);
            for (int y = top + 1; y < std::min(top + bandHeight, map_.height()); ++y) {
                connectToRowAbove(y);
            }
        });
        for (int y = bandHeight; y < map_.height(); y += bandHeight) {
            connectToRowAbove(y);
        }
    }

    /// Counts the largest patch of each label as larger than any photo, and makes that the minimum size.
    void favourTheLargest()
    {
        std::vector<std::pair<std::int64_t, Index>> largest(rule_.colors.size() + 1);
        for (Index index = 0; index < labels_.size(); ++index) {
            const Index root = sets_.find(index);
            largest[labels_[root]] = std::max(largest[labels_[root]], {sets_.size(root), root});
        }
        minimumSize_ = std::int64_t{1} << 30U;
        for (const auto& [size, root] : largest) {
            if (size > 0) {
                sets_.start(root, minimumSize_);
            }
        }
    }

    void connectToRowAbove(int y)
    {
        const auto link = [&](Index above, Index own) {
            if (labels_[above] == labels_[own]) {
                sets_.unite(sets_.find(above), sets_.find(own));
            }
        };
        Index above = firstOfRow_[y - 1];
        for (Index own = firstOfRow_[y]; own < firstOfRow_[y + 1];) {
            link(above, own);
            const int order = ends_[above] - ends_[own];
            if (order == 0 && ends_[own] < map_.width()) { // Four runs meet at a corner.
                link(above + 1, own);
                link(above, own + 1);
            }
            above += order <= 0 ? 1 : 0;
            own += order >= 0 ? 1 : 0;
        }
    }

    void chooseNeighbours(int y)
    {
        const std::array rows{std::max(y - 1, 0), std::min(y + 1, map_.height() - 1)};
        std::array cursors{firstOfRow_[rows[0]], firstOfRow_[rows[1]]};
        for (Index own = firstOfRow_[y]; own < firstOfRow_[y + 1]; ++own) {
            const Index root = sets_.parent(own);
            if (!isSpeck(root) || !isFree(labels_[root])) {
                continue;
            }
            const int begin = beginOf(own, y);
            std::uint64_t best = std::min(begin > 0 ? choiceOf(root, own - 1) : noChoice,
                                          ends_[own] < map_.width() ? choiceOf(root, own + 1) : noChoice);
            for (Index& cursor : cursors) {
                while (ends_[cursor] <= begin) {
                    ++cursor;
                }
                for (best = std::min(best, choiceOf(root, cursor)); ends_[cursor] < ends_[own];) {
                    best = std::min(best, choiceOf(root, ++cursor));
                }
            }
            const std::atomic_ref choice(choices_[root]);
            for (std::uint64_t seen = choice; best < seen && !choice.compare_exchange_weak(seen, best);) {
            }
        }
    }

    /// The distance in colour, then the neighbour: the least wins, whichever thread finds it.
    std::uint64_t choiceOf(Index root, Index run) const
    {
        const Index other = sets_.parent(run);
        if (other == root || !isFree(labels_[other])) {
            return noChoice;
        }
        const std::uint64_t distance =
            squaredDistance(rule_.colors[labels_[root] - 1], rule_.colors[labels_[other] - 1]);
        return distance << 32U | other;
    }

    void absorb(Index speck, Index other)
    {
        if (isSpeck(speck)) {
            const Label label = labels_[sets_.size(speck) > sets_.size(other) ? speck : other];
            labels_[sets_.unite(speck, other)] = label;
        }
    }

    Raster<Label>& map_;
    const SpeckRule& rule_;
    std::stop_token cancel_;
    std::vector<Index> firstOfRow_;
    std::int64_t minimumSize_;
    Buffer<int> ends_;
    Buffer<Label> labels_; ///< At a root, that of the whole patch.
    Buffer<std::uint64_t> choices_;
    DisjointSets sets_;
};

} // namespace

template <typename Label>
void absorbSpecks(Raster<Label>& labels, const SpeckRule& rule, const std::stop_token& cancel)
{
    if (rule.minimumSize > 1 || rule.allButLargest) {
        Patches patches(labels, rule, cancel);
        while (patches.absorbOnce()) { // Each round at least halves the specks.
        }
        patches.paint();
    }
}

template void absorbSpecks(LabelMap&, const SpeckRule&, const std::stop_token&);
template void absorbSpecks(PieceMap&, const SpeckRule&, const std::stop_token&);

} // namespace swarmseg
