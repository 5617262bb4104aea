#include "core/classes/class_edits.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace swarmseg {

std::vector<ClassId> Legend::keptClasses() const
{
    std::vector<ClassId> ids;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        if (!classes[index].style.leftOut) {
            ids.push_back(static_cast<ClassId>(index + 1));
        }
    }
    return ids;
}

std::vector<ClassId> Legend::among(std::vector<ClassId> ids) const
{
    std::erase_if(ids, [&](ClassId id) { return id > classes.size(); });
    return ids;
}

std::int64_t Legend::keptSize() const
{
    return std::transform_reduce(classes.begin(), classes.end(), std::int64_t{0}, std::plus(),
                                 [](const ShownClass& each) { return each.style.leftOut ? 0 : each.size; });
}

double Legend::share(const ShownClass& shown) const
{
    return shown.style.leftOut || shown.size == 0
               ? 0
               : static_cast<double>(shown.size) / static_cast<double>(keptSize());
}

std::string Legend::nameOf(ClassId id) const
{
    const std::string& name = classes[id - 1].style.name;
    return name.empty() ? (ofRegions ? "Region " : "Class ") + std::to_string(id) : name;
}

ClassMap Legend::applyTo(const ClassMap& clusters) const
{
    std::vector<ClassId> classOfCluster(clusters.classCount() + 1);
    std::vector<Color> colors;
    for (const ShownClass& shown : classes) {
        colors.push_back(shown.color);
        for (const int cluster : shown.clusters) {
            classOfCluster[cluster + 1] = shown.style.leftOut ? 0 : static_cast<ClassId>(colors.size());
        }
    }
    return clusters.regrouped(classOfCluster, colors);
}

void Legend::merge(std::vector<ClassId> ids)
{
    std::ranges::sort(ids);
    ShownClass& into = classes[ids.front() - 1];
    for (; ids.size() > 1; ids.pop_back()) {
        const ShownClass& part = classes[ids.back() - 1];
        into.clusters.insert(into.clusters.end(), part.clusters.begin(), part.clusters.end());
        into.style = into.style == ClassStyle() ? part.style : into.style;
        classes.erase(classes.begin() + ids.back() - 1);
    }
}

void Legend::reset(const std::vector<ClassId>& ids)
{
    for (const ClassId id : ids) {
        for (const int cluster : std::exchange(classes[id - 1], {}).clusters) {
            classes.emplace_back().clusters = {cluster};
        }
    }
}

ClassEdits::ClassEdits(const Legend& legend, std::span<const Cluster> clusters, const ClassEdits& before)
    : anchors_(clusters.size())
{
    for (const ShownClass& shown : legend.classes) {
        const bool edited = shown.clusters.size() > 1 || shown.style != ClassStyle();
        for (const int index : shown.clusters) {
            const Cluster& cluster = clusters[index];
            anchors_[index] = {cluster.color,
                               {cluster.centre[0], cluster.centre[1]},
                               edited ? static_cast<int>(styles_.size()) : -1};
        }
        for (const Anchor& old : before.anchors_) {
            if (edited && shown.clusters.empty() && old.style >= 0 &&
                before.styles_[old.style] == shown.style) {
                anchors_.push_back({old.color, old.place, static_cast<int>(styles_.size())});
            }
        }
        if (edited) {
            styles_.push_back(shown.style);
        }
    }
    // Or a class that was kept so would claim all around it in a finer run.
    if (anchors_.size() > clusters.size()) {
        std::ranges::copy_if(before.anchors_, std::back_inserter(anchors_),
                             [](const Anchor& old) { return old.style < 0; });
    }
}

void ClassEdits::keepApart(Color color)
{
    anchors_.push_back({color, {}, -1});
}

int ClassEdits::styleOf(const Run& run, int cluster) const
{
    if (empty()) {
        return -1;
    }
    if (run.settings.frozen && !run.hierarchy && anchors_.size() >= run.segmentation.clusters.size()) {
        return anchors_[cluster].style;
    }
    // The place only decides between clusters of one colour.
    const Cluster& own = run.segmentation.clusters[cluster];
    return std::ranges::min(anchors_, {},
                            [&](const Anchor& anchor) {
                                return std::pair(squaredDistance(anchor.color, own.color),
                                                 distanceBetween(anchor.place, own.centre));
                            })
        .style;
}

Legend ClassEdits::legendOfRegions(const Run& run) const
{
    Legend legend{{}, true};
    for (int index = 0; index < run.segmentation.k(); ++index) {
        const int style = styleOf(run, index);
        const Cluster& region = run.segmentation.clusters[index];
        legend.classes.push_back({{.leftOut = style >= 0 && styles_[style].leftOut},
                                  {index},
                                  region.color,
                                  region.size,
                                  region.footprint});
    }
    return legend;
}

Legend ClassEdits::legendOf(const Run& run) const
{
    if (run.hierarchy) {
        return legendOfRegions(run);
    }
    Legend legend;
    std::vector<int> classOfStyle(styles_.size(), -1);
    const auto classFor = [&](int style) -> ShownClass& {
        if (style < 0) {
            return legend.classes.emplace_back();
        }
        if (classOfStyle[style] < 0) {
            classOfStyle[style] = static_cast<int>(legend.classes.size());
            legend.classes.push_back({styles_[style]});
        }
        return legend.classes[classOfStyle[style]];
    };
    for (int cluster = 0; cluster < run.segmentation.k(); ++cluster) {
        classFor(styleOf(run, cluster)).clusters.push_back(cluster);
    }
    for (int style = 0; style < std::ssize(styles_) && std::ssize(legend.classes) < maxClasses; ++style) {
        classFor(style);
    }

    for (ShownClass& shown : legend.classes) {
        std::array<std::int64_t, 3> sums{};
        std::int64_t weight = 0;
        for (const int index : shown.clusters) {
            const Cluster& cluster = run.segmentation.clusters[index];
            // With frozen centres a class has the same colour on every photo.
            const std::int64_t share = run.settings.frozen ? 1 : cluster.size;
            std::ranges::transform(sums, cluster.color, sums.begin(),
                                   [&](std::int64_t sum, int channel) { return sum + share * channel; });
            weight += share;
            shown.size += cluster.size;
        }
        shown.color = shown.style.color.value_or(meanColor(sums, weight));
    }
    return legend;
}

} // namespace swarmseg
