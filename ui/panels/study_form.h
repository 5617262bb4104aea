#pragma once

#include "core/formats/files/file_names.h"
#include "core/workflows/study/study.h"

#include <QScrollArea>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace swarmseg {

class ParameterForm;

/// What a study is to run.
class StudyForm : public QScrollArea {
    Q_OBJECT

public:
    explicit StudyForm(QWidget* parent = nullptr);

    /// Throws `InvalidSetting`.
    Study study() const;

    /// The folder that the user named for them, if any.
    std::vector<Path> truths() const;
    /// Shows the inputs, the entrants and the settings of a comparison.
    void display(const Study& study);

    bool hasInputs() const;
    void addInputs(const QStringList& files);

private:
    void addInputRows(QFormLayout& form);
    void addEntrantRows(QFormLayout& form);
    void addVerdictRows(QFormLayout& form);
    void addNumber(QFormLayout& form, const Parameter& parameter, const std::function<void(double)>& set);
    void showKind();
    void showEntrant();

    std::vector<Clusters> entrants_;
    Clusters common_;
    int runs_;
    double targetPercent_ = Study().targetPercent;
    QListWidget* inputs_;
    QComboBox* kind_;
    QListWidget* algorithms_;
    QComboBox* swept_;
    QLineEdit* values_;
    QLineEdit* ks_;
    QLineEdit* truths_;
    std::map<std::string, std::function<void(double)>> setters_; ///< Of the numbers, by their names.
    QComboBox* measure_;
    QLineEdit* classColumn_;
    QCheckBox* standardize_;
    ParameterForm* parameters_;
    QFormLayout* form_;
};

} // namespace swarmseg
