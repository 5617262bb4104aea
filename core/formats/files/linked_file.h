#pragma once

#include "core/engine/base/errors.h"
#include "core/formats/files/output_file.h"

#include <string>

namespace swarmseg {

/// The size and a CRC-64. Empty unless it is a plain file that can be read.
std::string checksumOf(const Path& file);

/// A file that a project refers to.
struct LinkedFile {
    Path path;
    std::string checksum = {}; ///< Of its content when it was linked. Empty if any content will do.

    /// With its absolute path and its checksum. A file that cannot be read gets none.
    static LinkedFile to(const Path& file);
    bool operator==(const LinkedFile&) const = default;

    /// Throws `BrokenLink` if it has a checksum and is missing, or has changed.
    void check() const;
};

class BrokenLink : public Failure {
public:
    BrokenLink(LinkedFile link, bool hasChanged)
        : Failure("use", link.path,
                  hasChanged ? "it has changed since the project took it in"
                             : "the project refers to it, but it is not there"),
          file(std::move(link)),
          changed(hasChanged)
    {
    }

    LinkedFile file;
    bool changed; ///< Else it is missing.
};

/// The way from a folder to a file, which still leads there once both have moved together.
Path relativeTo(const Path& folder, const Path& file);
/// The absolute path of such a way.
Path resolvedIn(const Path& folder, const Path& relative);

} // namespace swarmseg
