#pragma once

#include "core/formats/files/result_folder.h"
#include "core/workflows/batch/apply.h"

#include <QJsonObject>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// A batch's progress: a line for each finished photo, keyed by all that its result depends on.
class Journal {
public:
    /// Throws a `Failure` if it cannot be written.
    Journal(const Path& folder, const Recipe& recipe, const std::optional<CountPlan>& counting);

    std::string recipeKey() const { return keyOfState({}); }
    std::string keyOf(const PhotoEntry& marked) const { return keyOf(marked, {}, false); }

    /// `labels` is where the photo's labels would go.
    std::optional<PhotoAreas> find(const PhotoEntry& marked, const Path& labels) const;
    void add(const PhotoAreas& areas, const std::string& key);

    /// Tells the folder of a batch of version 0.1 which of its files that batch wrote, and from what.
    void vouchFor(ResultFolder& results) const;

private:
    /// Version 0.1 keyed a photo also by where its labels went, and by whether it had a thumbnail.
    std::string keyOf(const PhotoEntry& marked, const Path& labels, bool thumbnail) const;
    bool matches(const QJsonObject& entry, const PhotoEntry& marked, const Path& labels) const;
    std::string keyOfState(const std::string& state) const;

    Path path_;
    std::string recipe_;
    std::string counting_; ///< Empty if nothing is counted.
    Legend classes_;
    std::optional<Scale> scale_; ///< For the entries of version 0.1, which have none.
    std::vector<QJsonObject> entries_;
    std::map<Path, std::size_t> lastEntryOf_;
};

} // namespace swarmseg
