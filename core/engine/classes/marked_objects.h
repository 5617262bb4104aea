#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/methods/selecting.h"

namespace swarmseg {

/// The objects that the user has selected on one picture. Each is a class of its own, apart from the classes
/// of clusters and regions. There is always one, which may be empty.
struct MarkedObjects {
    struct Object {
        ClassStyle style;
        EdgeFinish finish = {};

        bool operator==(const Object&) const = default;
    };

    Marks marks = {};
    std::map<ClassId, Object> objects = {{1, {{defaultName(1)}}}};

    bool operator==(const MarkedObjects&) const = default;

    static std::string defaultName(ClassId id) { return "Object " + std::to_string(id); }
    Selecting method() const;
    /// Those among `wanted` that it has, or else the last.
    std::vector<ClassId> existingAmong(const std::vector<ClassId>& wanted) const;
    /// Of a run of its method.
    Legend legendOf(const Partition& partition, const std::vector<ClassId>& selected,
                    std::int64_t pixelsOfPhoto) const;

    /// An empty one, with the lowest id that is free. Throws `InvalidSetting` if there is no room.
    ClassId add();
    void addMark(const Mark& mark);
    void remove(ClassId id);
    /// `pixels` are those of `from`, whose name goes along if the other has only its default one.
    void merge(ClassId from, ClassId into, const Mask& pixels);
};

} // namespace swarmseg
