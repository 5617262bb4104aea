#pragma once

#include "ui/document/document.h"

#include <QCoreApplication>

namespace swarmseg {

/// The edits that the window makes to the objects of the open picture. None needs a finished run but those
/// that say so, so no mark is lost however quickly it follows another.
class ObjectEditor {
    Q_DECLARE_TR_FUNCTIONS(ObjectEditor)

public:
    explicit ObjectEditor(Document& document) : document_(document) {}

    /// Null unless the user is selecting, and the run is up to date.
    const FoundObjects* found() const;

    void addMark(const Mark::Shape& shape, bool keeps);
    void select(const std::vector<ClassId>& ids);
    void add();

    // These act on the selected objects.
    void restyle(const QString& what, const std::function<void(ClassStyle&)>& change);
    /// Changes that follow each other with the same `what` are one step.
    void refinish(const QString& what, const std::function<void(EdgeFinish&)>& change);
    void remove();
    /// Needs `found`.
    void merge();

private:
    void editEach(const QString& what, const std::function<void(MarkedObjects&, ClassId)>& edit,
                  const QString& mergeKey = {});
    /// Does nothing unless the user is selecting on the picture that shows.
    void change(const QString& what, const Document::Edit& edit, const QString& mergeKey = {});

    Document& document_;
};

} // namespace swarmseg
