#pragma once

#include "core/formats/files/open_file.h"

#include <QLockFile>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace swarmseg {

/// A folder that holds one result of some kind, such as masks or a batch, perhaps among other files.
///
/// A hidden list in it names the files that were written, with their checksums. Only those are ever replaced
/// or removed, and only while nobody has changed them. Names are relative to the folder. Everything here
/// throws a `Failure` that names the file and the cause.
class ResultFolder {
public:
    /// Creates the folder, and keeps other writers of that kind out until this ends. `inputs` stay as they
    /// are.
    ResultFolder(Path folder, const std::string& kind, std::vector<Path> inputs);

    /// Whether it is one of the hidden files that such a folder keeps.
    static bool isBookkeeping(const Path& file);

    const Path& path() const { return folder_; }

    /// False if nothing was written into it yet, or only by version 0.1, which kept no list.
    bool hasList() const { return hasList_; }

    /// Takes a file of version 0.1 as one of its own, if it is there.
    void adopt(const Path& name, const std::string& origin = {});

    /// Those of its own files that are as they were written, each with the origin that `write` was given.
    std::map<Path, std::string> files() const;

    /// Refuses unless each name is free, or one of its own files.
    void requireWritable(const std::vector<Path>& names) const;

    void removeAllBut(const std::set<Path>& kept);

    /// Makes room for a result with those names, in place of the earlier one.
    void clearFor(const std::vector<Path>& names);

    /// `writeTo` gets the whole path. `origin` says what the file is made from. Safe on several threads.
    void write(const Path& name, const std::function<void(const Path&)>& writeTo,
               const std::string& origin = {});

private:
    struct Entry {
        std::string checksum; ///< Empty while the file is being written: any content is ours then.
        std::string origin;
        bool isIntact = true;
    };

    void lock();
    void readList();
    void note(const Path& name, const Entry& entry);
    static std::string lineOf(const Path& name, const Entry& entry);

    Path folder_;
    Path list_;
    std::vector<Path> inputs_;
    std::unique_ptr<OpenFile> openFolder_; ///< The lock is reached through it.
    std::unique_ptr<QLockFile> lock_;
    bool hasList_ = false;
    std::map<Path, Entry> entries_;
    mutable std::mutex mutex_;
};

} // namespace swarmseg
