#include "core/formats/files/result_folder.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/json.h"
#include "core/formats/files/linked_file.h"
#include "core/formats/files/output_file.h"

#include <QJsonObject>
#include <QString>
#include <algorithm>
#include <filesystem>

namespace swarmseg {
namespace {

constexpr const char* bookkeepingPrefix = ".swarmseg-";

/// A link that leads nowhere counts too.
bool isTaken(const Path& file)
{
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(file, ignored));
}

bool staysInside(const Path& name)
{
    return !name.empty() && name.is_relative() && std::count(name.begin(), name.end(), "..") == 0;
}

/// With the folders on the way that it leaves empty.
void removeBelow(const Path& folder, const Path& name)
{
    std::error_code error;
    std::filesystem::remove(folder / name, error);
    if (error) {
        throw Failure("remove the earlier result", folder / name, error.message());
    }
    for (Path parent = name.parent_path();
         !parent.empty() && std::filesystem::is_empty(folder / parent, error);
         parent = parent.parent_path()) {
        std::filesystem::remove(folder / parent, error);
    }
}

} // namespace

ResultFolder::ResultFolder(Path folder, const std::string& kind, std::vector<Path> inputs)
    : folder_(std::move(folder)), list_(folder_ / (bookkeepingPrefix + kind)), inputs_(std::move(inputs))
{
    createFolder(folder_);
    lock();
    readList();
}

bool ResultFolder::isBookkeeping(const Path& file)
{
    return file.filename().native().starts_with(bookkeepingPrefix);
}

/// Qt takes over a lock whose process has ended. One of another host must be 30 s old, and no longer be held
/// through the file system.
void ResultFolder::lock()
{
    constexpr int patienceMilliseconds = 1500; // Work that was just cancelled still holds it.
    const Path name = list_.filename() += ".lock";
    try {
        openFolder_ = std::make_unique<OpenFile>(folder_);
    } catch (const Refusal& refusal) {
        throw Failure("use the folder", folder_, refusal.what());
    }
    lock_ = std::make_unique<QLockFile>((openFolder_->alias() / name).c_str());
    if (lock_->tryLock(patienceMilliseconds) || lock_->error() != QLockFile::LockFailedError) {
        return; // If no lock can be written, nothing else can, and that gives the better message.
    }
    qint64 process = 0;
    QString host;
    lock_->getLockInfo(&process, &host, nullptr);
    throw Failure("use the folder", folder_,
                  "SwarmSeg is writing into it, as process " + std::to_string(process) + " on " +
                      host.toStdString() + ". If that has ended, remove " + (folder_ / name).string());
}

void ResultFolder::readList()
{
    hasList_ = isTaken(list_);
    for (const QJsonObject& line : readJsonLines(list_)) {
        if (const Path name = textFrom(line["file"]); staysInside(name)) {
            entries_[name] = {textFrom(line["checksum"]), textFrom(line["origin"])};
        }
    }
    std::erase_if(entries_, [&](const auto& entry) { return !isTaken(folder_ / entry.first); });
    for (auto& [name, entry] : entries_) {
        entry.isIntact = entry.checksum.empty() || entry.checksum == checksumOf(folder_ / name);
    }
}

void ResultFolder::adopt(const Path& name, const std::string& origin)
{
    if (const std::string checksum = checksumOf(folder_ / name); !checksum.empty()) {
        entries_[name] = {checksum, origin};
    }
}

std::map<Path, std::string> ResultFolder::files() const
{
    const std::scoped_lock lock(mutex_);
    std::map<Path, std::string> origins;
    for (const auto& [name, entry] : entries_) {
        if (entry.isIntact) {
            origins[name] = entry.origin;
        }
    }
    return origins;
}

void ResultFolder::requireWritable(const std::vector<Path>& names) const
{
    std::vector<Path> outputs(names.size());
    std::ranges::transform(names, outputs.begin(), [&](const Path& name) { return folder_ / name; });
    checkOutputs(outputs, inputs_);
    for (const Path& name : names) {
        const auto entry = entries_.find(name);
        if (entry == entries_.end() ? isTaken(folder_ / name) : !entry->second.isIntact) {
            const std::string cause = entry == entries_.end() ? "SwarmSeg has no record of writing it"
                                                              : "it was changed after SwarmSeg wrote it";
            throw Failure("replace", folder_ / name, cause + ". Move it away, or choose another folder");
        }
    }
}

void ResultFolder::removeAllBut(const std::set<Path>& kept)
{
    std::set<Path> inputs;
    std::ranges::transform(inputs_, std::inserter(inputs, inputs.end()), realPath);
    std::string list;
    for (const auto& [name, entry] : std::map(entries_)) {
        if (!entry.isIntact || kept.contains(name) || inputs.contains(realPath(folder_ / name))) {
            list += lineOf(name, entry);
        } else {
            removeBelow(folder_, name);
            entries_.erase(name);
        }
    }
    writeText(list_, list);
}

void ResultFolder::clearFor(const std::vector<Path>& names)
{
    requireWritable(names);
    removeAllBut({});
}

void ResultFolder::write(const Path& name, const std::function<void(const Path&)>& writeTo,
                         const std::string& origin)
{
    const Path file = folder_ / name;
    createFolder(file.parent_path());
    note(name, {}); // First, or a kill could leave a file that is nobody's.
    writeTo(file);
    note(name, {checksumOf(file), origin});
}

void ResultFolder::note(const Path& name, const Entry& entry)
{
    const std::scoped_lock lock(mutex_);
    entries_[name] = entry;
    appendText(list_, lineOf(name, entry));
}

std::string ResultFolder::lineOf(const Path& name, const Entry& entry)
{
    return jsonLine({{"file", textJson(name)},
                     {"checksum", textJson(entry.checksum)},
                     {"origin", textJson(entry.origin)}});
}

} // namespace swarmseg
