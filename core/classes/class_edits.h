#pragma once

#include "core/image/class_map.h"
#include "core/segmentation/run.h"

namespace swarmseg {

/// What a user has said about a class.
struct ClassStyle {
    std::string name = {};
    std::optional<Color> color = std::nullopt;
    bool leftOut = false;

    bool operator==(const ClassStyle&) const = default;
};

/// A class as people see it: one cluster or several.
struct ShownClass {
    ClassStyle style;
    std::vector<int> clusters = {}; ///< Their indices.
    Color color{};
    std::int64_t size = 0;
    std::optional<Footprint> footprint = std::nullopt; ///< Of a region.
};

/// The classes of one run, after the edits. Class n is at index n - 1, whether it is left out or not.
struct Legend {
    std::vector<ShownClass> classes;
    bool ofRegions = false;

    /// Those that are not left out.
    std::vector<ClassId> keptClasses() const;
    /// Those of `ids` that it has.
    std::vector<ClassId> among(std::vector<ClassId> ids) const;
    /// The pixels of the classes that are not left out: what the shares are of.
    std::int64_t keptSize() const;
    double share(const ShownClass& shown) const;
    /// The user's name for it, else "Class 3".
    std::string nameOf(ClassId id) const;

    /// From a map of the clusters.
    ClassMap applyTo(const ClassMap& clusters) const;

    /// Into the first of them. The others' numbers close up.
    void merge(std::vector<ClassId> ids);
    /// Makes each of their clusters a plain class again.
    void reset(const std::vector<ClassId>& ids);
};

/// Names, colours and merges, tied to the colours of the clusters that they were made on. So they carry over
/// to later runs: a cluster takes after the old one that is most like it.
class ClassEdits {
public:
    ClassEdits() = default;
    /// A class that has no cluster now keeps what tied it to some in `before`.
    ClassEdits(const Legend& legend, std::span<const Cluster> clusters, const ClassEdits& before);
    ClassEdits(const Legend& legend, std::span<const Cluster> clusters) : ClassEdits(legend, clusters, {}) {}

    bool operator==(const ClassEdits&) const = default;
    bool empty() const { return styles_.empty(); }

    /// Keeps a cluster of that colour from joining an edited class.
    void keepApart(Color color);

    /// A class that was edited stays in it even if no cluster takes after it. Regions only take after a class
    /// in being left out.
    Legend legendOf(const Run& run) const;

private:
    struct Anchor {
        Color color;
        std::array<double, 2> place;
        int style; ///< An index, or -1 for a plain cluster.

        bool operator==(const Anchor&) const = default;
    };

    int styleOf(const Run& run, int cluster) const;
    Legend legendOfRegions(const Run& run) const;

    std::vector<Anchor> anchors_;
    std::vector<ClassStyle> styles_;
};

} // namespace swarmseg
