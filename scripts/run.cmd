@echo off
rem Installs Bones if need be, then runs `bones` with these arguments.
setlocal
set "python=python"
rem On GitHub, py would pass over the Python that setup-python chose.
if not defined pythonLocation where /q py && set "python=py -3"
%python% "%~dp0prepare.py" || exit /b 1
"%~dp0..\.venv\Scripts\python.exe" -P -m server %*
