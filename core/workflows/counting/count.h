#pragma once

#include "core/engine/counting/counted_objects.h"
#include "core/engine/counting/separator.h"

namespace swarmseg {

struct Comparison;
class Input;

/// All that decides the objects of one photo. Cheap to make, to copy and to compare.
struct CountTask {
    /// The comparison must count, and unless that is what stands out, its selected run must be finished.
    static CountTask of(const Comparison& comparison);

    std::shared_ptr<const Input> input;
    std::shared_ptr<const Photo> photo;
    CountPlan plan;
    std::vector<CountMark> marks;
    std::optional<Scale> scale;
    double pixelAspect = 1;
    std::optional<ClassMap> labels = std::nullopt;                   ///< Unless it counts what stands out.
    std::vector<std::pair<ClassId, std::string>> classesWithin = {}; ///< Those whose shares are measured.
    std::string name = "Objects";                                    ///< Of what is counted.
    Color color = CountedObjects::outlineColor;

    bool operator==(const CountTask&) const = default;
};

/// The objects of one photo, with the steps that led to them.
struct Count {
    CountTask task;
    std::shared_ptr<const SeparateObjects> found;
    std::shared_ptr<const CountedObjects> objects;

    /// Throws `InvalidSetting` if a limit is on a column that the objects lack.
    void requireColumnsOfLimits() const;
};

/// It repeats no step of `earlier` that still holds, so another limit or a deletion is quick. That may be
/// null.
std::shared_ptr<const Count> countObjects(const CountTask& task,
                                          const std::shared_ptr<const Count>& earlier = nullptr,
                                          const std::stop_token& cancel = {});

/// Each of `names` is the name or the number of a class, or several of those with commas between them. Throws
/// `InvalidSetting`.
std::set<ClassId> classesNamed(const std::vector<std::string>& names, const Legend& legend);
/// "Leaf + Lesion"
std::string nameOfCounted(const std::set<ClassId>& classes, const Legend& legend);

} // namespace swarmseg
