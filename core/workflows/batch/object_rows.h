#pragma once

#include "core/formats/counting/object_table.h"

namespace swarmseg {

/// How many objects a photo has.
struct ObjectTally {
    struct Sum {
        std::int64_t count = 0;
        std::int64_t pixels = 0;
    };

    static ObjectTally of(const CountedObjects& objects);

    Sum whole = {};
    std::vector<Sum> inAreas = {}; ///< In each named area that is not excluded.
};

/// The rows of a batch's objects. Each photo's wait in a hidden file of their own, so that a batch can be
/// resumed, and needs no more memory for many photos than for one.
class ObjectRows {
public:
    explicit ObjectRows(const Path& results);

    // `key` stands for all that decides the objects of that photo. These two are safe on several threads.

    bool has(const Path& photo, const std::string& key) const;
    void add(const ObjectTable& table, const std::string& key, const std::stop_token& cancel) const;

    /// Joins the rows of those photos and keys into one table, and forgets all others.
    void writeTable(const Path& file, const std::vector<std::pair<Path, std::string>>& photos) const;
    void forgetAll() const;

private:
    Path partOf(const Path& photo, const std::string& key) const;

    Path folder_;
};

} // namespace swarmseg
