# Installs for one user, and so needs no administrator. makensis is given STAGE, ICON, VERSION and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
# The two programs are nearly equal, and a dictionary that spans one of them stores the other for nothing.
SetCompressorDictSize 96
Name Cohortex
OutFile "${OUTPUT}"

!define WINDOW "$INSTDIR\cohortex-window.exe"
!define PROJECT_KEY "Software\Classes\Cohortex.Project"
!define ENDING_KEY "Software\Classes\.cohortex"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cohortex"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"

!include MUI2.nsh
!include Integration.nsh
!include search_path.nsh

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# The place is fixed, so that the folders removed here are never the user's own. Windows does not delete a program
# that is running.
!macro RemoveFiles
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\Cohortex"
    ${Do}
        ClearErrors
        Delete "$INSTDIR\cohortex*.exe"
        ${IfNot} ${Errors}
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Cohortex is running. Close it, and retry." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
    RMDir /r "$INSTDIR\docs"
    RMDir /r "$INSTDIR\fonts"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\CHANGELOG.md"
    Delete "$INSTDIR\cohortex-source.tar.gz"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\README.md"
    Delete "$INSTDIR\uninstall.exe"
!macroend

Section
    !insertmacro RemoveFiles
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    # This is the folder that the shortcut starts in, and so the first that a file dialog shows.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Cohortex.lnk" "${WINDOW}"

    WriteRegStr HKCU "${ENDING_KEY}" "" Cohortex.Project
    WriteRegStr HKCU "${PROJECT_KEY}" "" "Cohortex project"
    WriteRegStr HKCU "${PROJECT_KEY}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${PROJECT_KEY}\shell\open\command" "" '"${WINDOW}" "%1"'
    ${NotifyShell_AssocChanged}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Cohortex
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

    !insertmacro EndSearchPathWith "$INSTDIR;"
SectionEnd

# Settings and unsaved work stay.
Section Uninstall
    !insertmacro RemoveFiles
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Cohortex.lnk"
    DeleteRegKey HKCU "${ENDING_KEY}"
    DeleteRegKey HKCU "${PROJECT_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${NotifyShell_AssocChanged}
    !insertmacro EndSearchPathWith ""
SectionEnd
